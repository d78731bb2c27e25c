"""The command line: `manage.py ARGS`, and `pokebatalla ARGS` once installed."""

import os
import sys


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pokebatalla.settings")
    from django.core.management import execute_from_command_line

    execute_from_command_line(sys.argv)
