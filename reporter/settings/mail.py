from reporter.settings.sections import PATIENCE as PATIENCE
