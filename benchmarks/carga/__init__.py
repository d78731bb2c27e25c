"""Putting a server under load: one driver, and an adapter for each server that it compares."""
