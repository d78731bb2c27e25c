"""The chaos run: bots play on a cluster that keeps failing, then an audit. docs/reliability.md."""
