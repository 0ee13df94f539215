from reporter.delivery.chat import TIMEOUT as TIMEOUT
from reporter.delivery.chat import ChatTransport as ChatTransport
