"""The pages that readers and editors see."""
