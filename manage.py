#!/usr/bin/env python
import runpy
import sys
from importlib.util import find_spec
from pathlib import Path

if __name__ == "__main__":
    necesarios = [
        "charset_normalizer",
        "orjson",
        "platformdirs",
        "prompt_toolkit",
        "rich",
        "websockets",
    ]
    if sys.argv[1:2] != ["consola"] or not any(a.startswith("--servidor") for a in sys.argv):
        necesarios += ["channels_redis", "daphne", "ninja", "openpyxl", "servestatic"]
        necesarios += ["django_ace", "django_tasks", "django_tasks_db", "tzlocal"]
    if all(map(find_spec, necesarios)):
        from pokebatalla.entrada import main

        main()
    else:  # A Python without the dependencies: the script installs them, and comes back here.
        runpy.run_path(str(Path(__file__).parent / "scripts" / "jugar"), run_name="__main__")
