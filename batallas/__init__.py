"""Rooms, battles, and the nodes that run them."""
