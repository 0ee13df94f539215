from reporter.delivery.mail import AUTOMATIC as AUTOMATIC
from reporter.delivery.mail import Composer as Composer
from reporter.delivery.mail import edition_letter as edition_letter
from reporter.delivery.mail import message_id as message_id
