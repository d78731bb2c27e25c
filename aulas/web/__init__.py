"""The teacher's pages, under `/aulas/`."""
