"""One daphne process serving as a node."""
