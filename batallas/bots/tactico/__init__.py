"""`dificil` under the tactical rules."""
