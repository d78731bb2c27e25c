"""What every game shares: errors, names, commands, the protocol and database access."""

import nucleo.alias  # noqa: F401
