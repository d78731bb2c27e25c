"""What runs inside one daphne process: its battles, its players and its links to other nodes."""
