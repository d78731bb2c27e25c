"""The duels' rules. They know nothing of Django or of clocks: the time and the seed come in."""
