"""The backups on disk: what each says of itself, and which automatic ones have had their day."""

import json
import zlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.conf import settings

from pokebatalla.carpeta import RESPALDOS, carpeta_de_respaldos

FORMATO = 1
INDICE = "respaldo.json"
A_MANO, POR_CAMBIOS, POR_MIGRACION = "a_mano", "cambios", "migracion"
PREFIJOS = {A_MANO: "pokebatalla", POR_CAMBIOS: "automatico", POR_MIGRACION: "antes-de-actualizar"}
# What reading a damaged zip, or someone else's, may raise.
ILEGIBLE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, AttributeError)

VIDA = timedelta(days=35)
_ULTIMOS, _DIAS, _SEMANAS = 4, 5, 5

Migracion = tuple[str, str]


@dataclass(frozen=True)
class Respaldo:
    ruta: Path
    fecha: datetime
    formato: int = FORMATO
    motor: str = "sqlite"
    migraciones: frozenset[Migracion] = frozenset()
    # Earlier releases wrote none of these.
    motivo: str = A_MANO
    carpeta: str = ""  # The data folder.
    base: str = ""  # When the database was created. A rebuilt one differs, and a restored one not.
    cuentas: int = 0
    huella: str = ""  # Equal for as long as nothing changes.
    trabajo: str = ""  # The job that made it, if any.

    @property
    def automatico(self) -> bool:
        """Someone who renames a backup means to keep it."""
        prefijo = PREFIJOS.get(self.motivo, "")
        return self.motivo != A_MANO and bool(prefijo) and self.ruta.name.startswith(f"{prefijo}-2")


def lugar() -> Path:
    return carpeta_de_respaldos(settings.DATOS)


def abrir(ruta: Path) -> Respaldo:
    """Raises one of `ILEGIBLE`, or `OSError`."""
    with ZipFile(ruta) as zip:
        indice = json.loads(zip.read(INDICE))
    return Respaldo(
        ruta,
        datetime.fromisoformat(indice["fecha"]).astimezone(),
        int(indice["formato"]),
        indice["motor"],
        frozenset((app, nombre) for app, nombre in indice.get("migraciones", ())),
        cuentas=int(indice.get("cuentas", 0)),
        **{c: indice[c] for c in ("motivo", "carpeta", "base", "huella", "trabajo") if c in indice},
    )


def listar() -> list[Respaldo]:
    """This data folder's, newest first. POKEBATALLA_RESPALDOS may hold other servers' too."""
    hallados, dentro = [], settings.DATOS / RESPALDOS
    for carpeta in {lugar(), dentro}:
        for ruta in carpeta.glob("*.zip"):
            with suppress(OSError, *ILEGIBLE):
                respaldo = abrir(ruta)
                if carpeta == dentro or respaldo.carpeta in ("", str(settings.DATOS)):
                    hallados.append(respaldo)
    return sorted(hallados, key=lambda respaldo: respaldo.fecha, reverse=True)


def sobrantes(respaldos: Sequence[Respaldo], ahora: datetime) -> list[Respaldo]:
    """The automatic ones to delete. `respaldos` go from newest to oldest."""
    automaticos = [respaldo for respaldo in respaldos if respaldo.automatico]
    previos = [respaldo for respaldo in automaticos if respaldo.motivo == POR_MIGRACION]
    quedan = {*automaticos[:1], *previos[:1]}
    # A migration that is interrupted is backed up again half done, which no release can go back to.
    quedan |= {r for r in _uno_por(lambda r: r.migraciones, previos) if ahora - r.fecha <= VIDA}
    por_base = defaultdict(list)
    for respaldo in automaticos:
        por_base[respaldo.base, respaldo.fecha > ahora].append(respaldo)
    # Each database apart, or the empty one that replaces a lost one would push its copies out. So
    # are those from the future, or a clock that was set back would have each new one deleted.
    for suyos in por_base.values():
        if suyos[0].cuentas:
            quedan.add(suyos[0])
        recientes = [respaldo for respaldo in suyos if ahora - respaldo.fecha <= VIDA]
        quedan.update(
            recientes[:_ULTIMOS],
            _uno_por(lambda r: r.fecha.date(), recientes)[:_DIAS],
            _uno_por(lambda r: r.fecha.isocalendar()[:2], recientes)[:_SEMANAS],
        )
    return [respaldo for respaldo in automaticos if respaldo not in quedan]


def _uno_por(
    clave: Callable[[Respaldo], Hashable], respaldos: Iterable[Respaldo]
) -> list[Respaldo]:
    primeros: dict[Hashable, Respaldo] = {}
    for respaldo in respaldos:
        primeros.setdefault(clave(respaldo), respaldo)
    return list(primeros.values())
