"""The shop and its packs."""

import nucleo.alias  # noqa: F401
