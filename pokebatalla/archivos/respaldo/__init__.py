"""A backup is one zip: the database at one instant, the uploaded pictures and the secrets.

The data files are left out, since a restore exports them again.
"""
