#!/usr/bin/env python
from pokebatalla.entrada import main

if __name__ == "__main__":
    main()
