"""Dates short enough for a table on a phone. Any other language gets Django's formats."""
