"""Pixel-art duels through the ages."""
