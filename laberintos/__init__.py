"""Escape-room mazes."""
