"""Accounts, the wallet, the catalogue, inventories, teams and trades."""
