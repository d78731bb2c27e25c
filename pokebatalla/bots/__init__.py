"""Bots as files: the ring, playing on a server, and what a bot may import. See docs/bots.md."""
