"""What makes the game's content valid. `duelos.dat` and the admin both go through these."""
