"""Django's settings. What an operator may change comes from the environment: docs/operations.md."""

import logging
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import django_stubs_ext
import environ
import tzlocal
from django.core.exceptions import ImproperlyConfigured

from nucleo.direcciones import Escucha
from pokebatalla.carpeta import carpeta_de_datos, secreto

django_stubs_ext.monkeypatch()  # Lets `ModelAdmin[Especie]` and the like be written as such.
entorno = environ.Env()


def _entero(nombre: str, inicial: int) -> int:
    texto = entorno.str(nombre, str(inicial))
    if not (texto.isascii() and texto.isdigit() and int(texto) > 0):
        raise ImproperlyConfigured(f"{nombre} debe ser un entero mayor que 0, no «{texto}».")
    return int(texto)


def _direccion(nombre: str, ejemplo: str, *esquemas: str) -> str:
    """A service's URL. No message quotes it, since it holds a password."""
    url: str = entorno.str(nombre, "").strip()
    if not url:
        return ""
    try:
        partes = urlsplit(url)
        # After a bare / ? or # in the password, the host is somewhere else.
        cortada = ":" in partes.netloc and "@" in partes.path + partes.fragment
        cortada |= "@" in partes.query and not partes.path
        for lugar in partes.netloc.rpartition("@")[2].split(","):
            _ = urlsplit(f"//{lugar}").port
    except ValueError:
        cortada = True
    if cortada:
        raise ImproperlyConfigured(
            f"No se entiende {nombre}. Debe ser como {ejemplo}. Si la clave lleva alguno de los "
            "signos / ? # [ ], escríbelos así: %2F %3F %23 %5B %5D."
        )
    if partes.scheme not in esquemas:
        raise ImproperlyConfigured(f"{nombre} debe ser como {ejemplo}. O quítala: no hace falta.")
    return url


def _zona() -> str:
    try:
        zona: str = entorno.str("POKEBATALLA_ZONA", "") or tzlocal.get_localzone_name() or "UTC"
        return ZoneInfo(zona).key
    except (LookupError, ValueError, OSError):
        raise ImproperlyConfigured(
            "No se reconoce la zona horaria. Pon en POKEBATALLA_ZONA una como America/Bogota."
        ) from None


DATOS = carpeta_de_datos()
DATOS.mkdir(parents=True, exist_ok=True)
CUENTAS_POR_HORA = _entero("POKEBATALLA_CUENTAS_POR_HORA", 200)
REDIS_URL = _direccion("REDIS_URL", "redis://:clave@equipo:6379/0", "redis", "rediss", "unix")
TOKEN_DE_METRICAS = entorno.str("POKEBATALLA_METRICAS", "")
# A proxy in front ends TLS, and says who the client is in X-Forwarded-For and X-Forwarded-Proto.
TRAS_PROXY = entorno.bool("POKEBATALLA_PROXY", False)

SECRET_KEY = entorno.str("POKEBATALLA_SECRETO", "") or secreto(DATOS / "secreto.key")
DEBUG = entorno.bool("POKEBATALLA_DEBUG", False)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *entorno.list("POKEBATALLA_HOSTS", default=[])]
ESCUCHA = Escucha()  # The `nodo` command sets it.

if entorno.bool("POKEBATALLA_HTTPS", False):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "pokebatalla",
    "pokebatalla.jugar",
    "pokebatalla.administracion.Administracion",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_tasks_db",
    "ninja",
    "nucleo",
    "entrenadores",
    "sobres",
    "batallas",
    "laberintos",
    "duelos",
    "torneos",
    "academia",
    "taller",
    "aulas",
]
MIDDLEWARE = [
    "pokebatalla.web.errores.errores_de_api",
    "django.middleware.security.SecurityMiddleware",
    "pokebatalla.web.estaticos.Estaticos",
    "pokebatalla.web.cifrado.solo_cifrado",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "pokebatalla.web.numeros.SoloIdsPosibles",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    # Synchronous, so all from `solo_cifrado` on run in one thread, and not in two hops each.
    "entrenadores.rotulos.por_peticion",
]
ROOT_URLCONF = "pokebatalla.urls"
ASGI_APPLICATION = "pokebatalla.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

# Served straight from the apps, so there is no `collectstatic` step.
STATIC_URL = "/static/"
SERVESTATIC_USE_FINDERS = True
STATICFILES_FINDERS = [
    "django.contrib.staticfiles.finders.AppDirectoriesFinder",
    "taller.web.ace.Buscador",
]

DATABASES: dict[str, dict[str, Any]]
if _url := _direccion(
    "DATABASE_URL", "postgresql://usuario:clave@equipo/base", "postgres", "postgresql"
):
    if find_spec("psycopg") is None:
        raise ImproperlyConfigured(
            "DATABASE_URL necesita psycopg. Instálalo con: pip install 'psycopg[binary]'"
        )
    DATABASES = {"default": entorno.db_url_config(_url)}
    DATABASES["default"]["OPTIONS"] = {
        "connect_timeout": 5,
        "isolation_level": 2,  # READ COMMITTED: after waiting for a lock, a write must read anew.
        # For a server that is gone. `nucleo.bd.plazo` is for one that is there, and says nothing.
        "keepalives_idle": 5,
        "keepalives_interval": 1,
        "keepalives_count": 5,
        "tcp_user_timeout": 10_000,
        **DATABASES["default"].get("OPTIONS", {}),
    }
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATOS / "pokebatalla.sqlite3",
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": (
                    # What a player was told has happened survives a power cut too. On macOS,
                    # only `fullfsync` gets it past the drive's cache.
                    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
                    "PRAGMA wal_autocheckpoint=0;"  # `nucleo.bd.wal` runs the checkpoints.
                    "PRAGMA secure_delete=ON"  # An erased name does not stay in a free page.
                ),
            },
        }
    }
# `servidor.hilos` decides which connections are kept between requests.
DATABASES["default"].update(CONN_MAX_AGE=None, CONN_HEALTH_CHECKS=True)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": []}}  # Any queue.

CHANNEL_LAYERS: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}
}
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        # With a `socket_timeout`, redis-py writes inside `asyncio.wait_for`, which on Python 3.11
        # can swallow a cancellation. `nodos.red` keeps the time instead.
        "CONFIG": {
            "hosts": [{"address": REDIS_URL, "socket_connect_timeout": 2, "socket_timeout": None}]
        },
    }

AUTH_USER_MODEL = "entrenadores.Entrenador"
LOGIN_URL = "admin:login"
PASSWORD_HASHERS = [
    "entrenadores.claves.Argon2",
    "entrenadores.claves.Argon2SobreSha256",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
]

LANGUAGE_CODE = "es"
FORMAT_MODULE_PATH = "pokebatalla.formatos"
TIME_ZONE = _zona()
USE_TZ = True


def _sin_traza(linea: logging.LogRecord) -> bool:
    """A request that Django refuses is bad input and no crash, so it gets one line."""
    if linea.name.startswith("django.security."):
        linea.exc_info = None
        linea.msg, linea.args = linea.getMessage().replace("ALLOWED_", "POKEBATALLA_"), ()
    return True


LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"breve": {"format": "%(asctime)s %(message)s", "datefmt": "%F %H:%M:%S"}},
    "handlers": {
        "salida": {"class": "logging.StreamHandler", "formatter": "breve", "filters": [_sin_traza]}
    },
    "root": {"handlers": ["salida"], "level": "INFO"},
    "loggers": {
        "django": {"level": "ERROR", "handlers": []},
        "daphne": {"level": "WARNING"},
        "filelock": {"level": "WARNING"},
        # It logs a traceback when it cannot unsubscribe. The node says once that Redis is down.
        "channels_redis": {"level": "CRITICAL"},
    },
}
