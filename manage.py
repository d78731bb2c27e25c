#!/usr/bin/env python
import runpy
from importlib.util import find_spec
from pathlib import Path

if __name__ == "__main__":
    if all(map(find_spec, ("channels_redis", "daphne", "ninja", "prompt_toolkit", "servestatic"))):
        from pokebatalla.entrada import main

        main()
    else:  # A Python without the dependencies: the script installs them, and comes back here.
        runpy.run_path(str(Path(__file__).parent / "scripts" / "jugar"), run_name="__main__")
