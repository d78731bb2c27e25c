"""The shop and its packs."""
