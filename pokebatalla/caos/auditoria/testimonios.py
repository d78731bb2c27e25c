"""What the bots received, read back from the run's diary."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

Datos = dict[str, Any]
_SIN_INTERES = ("inventario", "estado", "seleccionar_equipo", "perfil", "intercambios")


class Respuesta(NamedTuple):
    t: float
    usuario: str
    orden: str
    batalla: int | None  # With `turno`, what a battle action answered.
    turno: int | None
    error: str
    datos: Datos

    @property
    def verbo(self) -> str:
        return self.orden.split()[0]


class Tablero(NamedTuple):
    """What one player can see of a position."""

    salud: tuple[int, ...]
    activo: int  # Its id.
    rival: str
    salud_rival: int
    restantes: int
    conocidos: tuple[str, ...] = ()  # The rival's team, as far as the tactical rules show it.


@dataclass(frozen=True, slots=True)
class Vista:
    """A battle event. A `fin` has no board, and counts as the turn after the last one shown."""

    t: float
    turno: int
    sucesos: list[Datos]
    tablero: Tablero | None
    fin: Datos | None


class Testimonios:
    def __init__(self, lineas: Iterable[Datos]) -> None:
        self.respuestas: list[Respuesta] = []
        self.vistas: dict[tuple[int, str], list[Vista]] = defaultdict(list)  # By battle and player.
        self.eventos: Counter[str] = Counter()
        self.fallos: list[tuple[float, str]] = []
        self.trabajos: list[str] = []  # The ids of those that the run queued.
        # By battle: who stopped choosing on purpose, and from which turn.
        self.plantones: dict[int, tuple[str, int]] = {}
        self.incidentes: list[str] = []
        self.tregua = math.inf  # When play had recovered from the last fault.
        self.duracion = 0.0
        for linea in lineas:
            self._leer(linea)

    def exitos(self, *verbos: str) -> Iterator[Respuesta]:
        return (r for r in self.respuestas if not r.error and r.verbo in verbos)

    def _leer(self, linea: Datos) -> None:
        t = self.duracion = linea["t"]
        match linea["tipo"]:
            case "respuesta":
                if linea["orden"].startswith(_SIN_INTERES):
                    linea = {**linea, "datos": {}}
                self.respuestas.append(Respuesta(*(linea[campo] for campo in Respuesta._fields)))
            case "evento":
                self._leer_evento(t, linea["usuario"], linea["datos"])
            case "fallo":
                self.fallos.append((t, linea["nombre"]))
            case "trabajo":
                self.trabajos.append(linea["id"])
            case "planton":
                self.plantones[linea["batalla"]] = linea["usuario"], linea["turno"]
            case "incidente":
                self.incidentes.append(linea["texto"])
            case "tregua":
                self.tregua = t

    def _leer_evento(self, t: float, usuario: str, evento: Datos) -> None:
        nombre = evento["evento"]
        self.eventos[nombre] += 1
        if nombre in ("desplazado", "sin_sesion"):
            self.incidentes.append(f"{usuario} perdió su sesión a los {t} s ({nombre}).")
        elif nombre == "fin":
            vista = Vista(t, evento["turnos"] + 2, evento["sucesos"], None, evento)
            self.vistas[evento["id_batalla"], usuario].append(vista)
        elif nombre in ("inicio", "turno", "estado"):
            tablero = _tablero(evento["propio"], evento["rival"])
            vista = Vista(t, evento["turno"], evento.get("sucesos", []), tablero, None)
            self.vistas[evento["id_batalla"], usuario].append(vista)


def _tablero(propio: Datos, rival: Datos) -> Tablero:
    """Before the picks of `espejo`, nobody is on the field."""
    mio, suyo = propio["activo"] or {}, rival["activo"] or {}
    return Tablero(
        tuple(pokemon["salud_actual"] for pokemon in propio["equipo"]),
        mio.get("id", 0),
        suyo.get("especie", ""),
        suyo.get("salud_actual", 0),
        rival["restantes"],
        tuple(sorted(pokemon["especie"] for pokemon in rival.get("equipo", []))),
    )
