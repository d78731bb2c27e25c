"""Keeping the data folder's files and the database in step. See docs/files.md."""

from pokebatalla.archivos import cuentas  # noqa: F401  Registers `trainers.dat`.
