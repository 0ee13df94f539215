from reporter.settings.sections import Endpoints as Endpoints
from reporter.settings.sections import Fetch as Fetch
