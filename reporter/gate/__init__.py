"""The checks in code, and the one loop that every written line passes."""
