from reporter.delivery.mail import Letter as Letter
