"""One battle on the server, from its start to its settlement."""
