"""Accounts, the wallet, the catalogue, inventories, teams and trades."""

import nucleo.alias  # noqa: F401
