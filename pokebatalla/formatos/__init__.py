"""Date formats. Django looks for them in `<language>/formats.py`."""
