"""The real settings, plus the traps. Only the servers that these tests start use them."""

from pokebatalla.settings import *  # noqa: F403
from pokebatalla.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.fallos.trampas.Trampas"]
