from reporter.settings.sections import AgentName as AgentName
from reporter.settings.sections import AgentTuning as AgentTuning
