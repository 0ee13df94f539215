from reporter.delivery.smtp import MailConnection as MailConnection
from reporter.delivery.smtp import MailServer as MailServer
from reporter.delivery.smtp import MailTransport as MailTransport
