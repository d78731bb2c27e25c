"""The game in the browser, at `/jugar/`. Like the console, it is a client of the protocol."""
