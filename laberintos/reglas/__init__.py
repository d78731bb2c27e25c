"""The rules of a maze. Pure: no Django, no clock and no files."""
