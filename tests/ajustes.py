"""Settings for tests and type checks: the real ones, on a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

_carpeta = tempfile.mkdtemp(prefix="pokebatalla-pruebas-")
atexit.register(shutil.rmtree, _carpeta, ignore_errors=True)
os.environ["POKEBATALLA_DATOS"] = _carpeta
os.environ["XDG_DATA_HOME"] = f"{_carpeta}/usuario"  # For a temporary folder inside a checkout.
os.environ["TZ"] = "UTC"
for _variable in ("REDIS_URL", "DATABASE_URL", "POKEBATALLA_RESPALDOS", "POKEBATALLA_ZONA"):
    os.environ.pop(_variable, None)

from pokebatalla.settings import *  # noqa: E402, F403
from pokebatalla.settings import DATABASES, DATOS  # noqa: E402

# A file, not memory: threads and live servers need connections of their own.
DATABASES["default"]["TEST"] = {"NAME": str(DATOS / "pruebas.sqlite3")}
# Nothing here outlives a power cut, and no server runs the checkpoints. The clusters that tests
# start keep the real settings.
DATABASES["default"]["OPTIONS"]["init_command"] += (
    "; PRAGMA synchronous=OFF; PRAGMA wal_autocheckpoint=1000"
)
