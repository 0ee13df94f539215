"""The long-running service, and the tools for looking after it: doctor and backup."""
