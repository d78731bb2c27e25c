"""The generator of the shipped problems: `python -m scripts.problemas --help`."""
