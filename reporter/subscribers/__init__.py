"""The list as files, and the signed links that readers are mailed."""
