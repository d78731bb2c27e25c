"""Students' bots: the box that runs them, the ring, the workshop and marking."""
