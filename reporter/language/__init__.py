"""Sentences, words, quantities and names, in English and Chinese. Pure."""
