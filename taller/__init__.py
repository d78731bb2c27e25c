"""Students' bots: the box that runs them, the ring, and marking. It needs no server."""
