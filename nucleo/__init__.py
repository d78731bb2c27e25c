"""What every game shares: errors, names, commands, the protocol and database access."""
