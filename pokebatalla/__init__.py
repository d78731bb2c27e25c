"""The project: wires the games to daphne, the console, the files and the command line."""
