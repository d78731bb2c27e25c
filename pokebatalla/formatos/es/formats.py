# With the zone, which is this machine's unless POKEBATALLA_ZONA says otherwise.
DATETIME_FORMAT = SHORT_DATETIME_FORMAT = "j/n/Y H:i T"
