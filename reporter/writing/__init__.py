"""Choosing and writing a page, by a model's agents or by extraction."""
