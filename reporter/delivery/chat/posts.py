from reporter.delivery.chat import invitation as invitation
from reporter.delivery.chat import posts as posts
