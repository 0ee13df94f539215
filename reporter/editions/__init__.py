"""An edition's life: when it is due, how it is made, and what editors do to it."""
