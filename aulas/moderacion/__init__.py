"""What players do about each other, and what teachers do about their students.

Call the writes inside a write transaction.
"""
