"""A bot task: its hand-ins, their marks and their league."""
