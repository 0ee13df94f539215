"""An edition's states, schedule, corrections, files and search."""
