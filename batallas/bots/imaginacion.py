"""Turns that have not happened, played by the real rules from what a player can see."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from batallas import reglamentos
from batallas.bots.equipo import CANDIDATAS, parecidas
from batallas.bots.vista import de_un_cliente, suponer
from batallas.motor import estado as clasico
from batallas.motor.estado import LADOS, Accion, Instantanea, Jugada, Posicion
from batallas.presentacion import PresentadorBase
from batallas.tactica.lectura import estado_de
from batallas.tactica.sucesos import Suceso
from entrenadores.fichas import Catalogo
from entrenadores.reglas import Ejemplar
from nucleo.mensajes.batalla import VistaConSucesos

PROPIO, RIVAL = LADOS


class Imaginada(NamedTuple):
    """A position, with the viewer on side 0. `jugar` gives a new one and leaves this as it is."""

    estado: Posicion
    presentador: PresentadorBase[Any]
    azar: Random
    sucesos: Sequence[Suceso] = ()

    @property
    def acciones(self) -> list[str]:
        """Empty once it has ended, or while only the rival decides."""
        return list(self._jugadas(PROPIO))

    @property
    def acciones_del_rival(self) -> list[str]:
        return list(self._jugadas(RIVAL))

    @property
    def vista(self) -> VistaConSucesos:
        """Views share their unchanging parts, so do not edit one."""
        return self._vista(PROPIO)

    @property
    def vista_del_rival(self) -> VistaConSucesos:
        return self._vista(RIVAL)

    @property
    def resultado(self) -> str | None:
        """`victoria`, `derrota` or `nula`. None while it goes on."""
        if self.estado.desenlace is None:
            return None
        return {PROPIO: "victoria", RIVAL: "derrota", None: "nula"}[self.estado.desenlace.ganador]

    @property
    def salud(self) -> tuple[float, float]:
        """The viewer's and the rival's, in whole Pokémon: 3.0 is a fresh team."""
        propia, ajena = (
            sum(queda / p.salud_maxima for queda, p in zip(salud, equipo, strict=True))
            for salud, equipo in zip(
                self.estado.salud, self.estado.instantanea.equipos, strict=True
            )
        )
        return propia, ajena

    def jugar(self, mia: str | None, suya: str | None) -> "Imaginada":
        """One turn later, with fresh dice. None is for a side that has nothing to decide."""
        if self.resultado:
            raise ValueError("Esa batalla imaginada ya terminó: mira antes su resultado.")
        reglamento = reglamentos.de(self.estado.instantanea)
        jugadas = self._jugada(PROPIO, mia), self._jugada(RIVAL, suya)
        estado, sucesos = reglamento.jugar(self.estado, jugadas, str(self.azar.getrandbits(64)))
        presentador = self.presentador
        if estado.instantanea is not self.estado.instantanea:  # It remembers each side's team.
            presentador = reglamento.presentador(estado.instantanea, presentador.jugadores)
        return Imaginada(estado, presentador, self.azar, sucesos)

    def _jugadas(self, lado: int) -> dict[str, Jugada]:
        jugadas = () if self.estado.desenlace else self.estado.acciones(lado)
        return {self.presentador.linea(self.estado, lado, jugada): jugada for jugada in jugadas}

    def _jugada(self, lado: int, linea: str | None) -> Jugada:
        jugadas = self._jugadas(lado)
        if linea is None and not jugadas:
            return Accion.ESPERAR
        if linea not in jugadas:
            cuales = "acciones" if lado == PROPIO else "acciones_del_rival"
            salida = f"Elige una de {cuales}." if jugadas else f"Con {cuales} vacía, pasa None."
            raise ValueError(f"{linea!r} no vale en esa batalla imaginada. {salida}")
        return jugadas[linea]

    def _vista(self, lado: int) -> VistaConSucesos:
        vista = self.presentador.vista(self.estado, lado)
        if self.resultado:
            vista["acciones"] = []
        return {**vista, "sucesos": self.presentador.sucesos(self.sucesos)}


def imaginar(vista: Mapping[str, Any], catalogo: Catalogo, azar: Random) -> Imaginada:
    """What the view hides is drawn at random. Only the classic rules need the catalogue."""
    estado = _tactico(vista, azar) if "tabla" in vista else _clasico(vista, catalogo, azar)
    nombres = vista["propio"]["usuario"], vista["rival"]["usuario"]
    presentador = reglamentos.de(estado.instantanea).presentador(estado.instantanea, nombres)
    return Imaginada(estado, presentador, azar)


def _tactico(vista: Mapping[str, Any], azar: Random) -> Posicion:
    ids = [pokemon["id"] for pokemon in vista.get("prestados", ())]
    estado = estado_de(vista, azar.sample(ids, len(ids)))
    # The view does not recall which of one's own have entered, but the marked ones have.
    mios = {
        puesto
        for puesto, p in enumerate(vista["propio"]["equipo"])
        if p["salud_actual"] < p["salud_maxima"] or p["condicion"]
    }
    suyos = frozenset(range(len(vista["rival"]["equipo"])))
    return estado._replace(salieron=(estado.salieron[PROPIO] | mios, suyos))


def _clasico(vista: Mapping[str, Any], catalogo: Catalogo, azar: Random) -> Posicion:
    """The rival's bench is healthy, and as strong as the viewer's."""
    visto = de_un_cliente(vista)
    suyos = [
        replace(suponer(visto.rival, catalogo, visto.propio), especie=visto.rival.especie, id=0)
    ]
    for patron in visto.equipo[: visto.ocultos]:
        especie = azar.choice(parecidas(catalogo, patron, CANDIDATAS))
        suyos.append(Ejemplar.de(especie, patron.nivel))
    salud = (visto.rival.salud_actual, *(pokemon.salud_maxima for pokemon in suyos[1:]))
    return clasico.Estado(
        Instantanea((visto.equipo, tuple(suyos)), catalogo.tabla, variante=vista["variante"]),
        vista["turno"],
        (visto.salud, salud),
        (visto.activo, 0),
        (frozenset({visto.activo}), frozenset({0})),
    )
