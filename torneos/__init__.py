"""Tournaments: pairing rules, rounds and standings. See docs/tournaments.md."""
