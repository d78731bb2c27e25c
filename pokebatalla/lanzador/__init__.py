"""Starting, watching and stopping a cluster on this machine. Only `servir` imports Django."""
