"""The gate: what code can check of a sentence, and the reviewer's loop."""
