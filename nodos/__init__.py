"""The cluster, its sockets and its sessions, for every game. Games join in through `servicios`."""
