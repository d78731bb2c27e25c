"""What the battle pages show, beyond `consultas`."""
