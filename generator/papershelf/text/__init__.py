"""Markup, names and words: pure functions on strings."""
