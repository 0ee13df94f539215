from reporter.delivery.chat import SERVICES as SERVICES
