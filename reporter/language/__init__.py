"""Sentences, words, quantities and names. What is particular to a language is data: see `rules`."""
