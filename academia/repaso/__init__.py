"""Analyses on the server: asking for one, telling it, and trying its moments again."""
