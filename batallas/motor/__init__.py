"""The rules of a battle. Pure: no Django, sockets or clocks."""
