"""The weekly review, written from the lines that the editions printed."""
