"""How a tournament goes. Pure: no Django, and the time is passed in."""
