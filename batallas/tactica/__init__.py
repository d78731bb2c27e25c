"""The tactical rules, stored as format 2. Pure: no Django, sockets or clocks."""
