from reporter.delivery.mail import signer as signer
