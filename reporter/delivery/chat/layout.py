from reporter.delivery.chat import blocks as blocks
