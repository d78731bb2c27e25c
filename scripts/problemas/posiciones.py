"""Making up endings in which a theme is likely to matter."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from random import Random

import orjson

from academia.problemas import temas
from academia.problemas.prueba import cifra, legales
from academia.problemas.temario import TIPOS
from batallas.motor.azar import PORCENTAJE_MAXIMO
from batallas.motor.estado import ATAQUES, LADOS, Accion, Instantanea
from batallas.motor.registro import recortar
from batallas.tactica.efectos import TIPOS_INMUNES
from batallas.tactica.estado import SIN_ETAPAS, Estado, Marcas
from batallas.variantes import TACTICA
from entrenadores import efectos
from entrenadores.fichas import FichaDeEspecie, FichaDeMovimiento
from entrenadores.reglas import NIVEL_MAXIMO, Ejemplar
from pokebatalla.bots.catalogo import DE_SERIE, leer_catalogo

_PARA_TODOS = {
    *("proteccion", "toxico", "doble_filo", "golpe_cuerpo", "ataque_rapido", "tumba_rocas"),
    *("agilidad", "cara_susto", "danza_espada", "encanto", "canto", "hipnosis"),
}
_SALUDES_POR_CRUCE = 6
_SENUELOS = 3
# How often the rival starts poisoned or burned.
_YA_SUFRE = {"condiciones": 0.25, "curacion": 0.15}


class Constructor:
    """A lesson's positions are plainer: fewer moves, and nothing that it has not taught."""

    def __init__(self, tema: str, leccion: str | None, azar: Random) -> None:
        self.tema, self.leccion, self.azar = tema, leccion, azar
        self.catalogo = leer_catalogo()
        self.especies = list(self.catalogo.especies.values())

    def posiciones(self) -> Iterator[Estado]:
        """One pairing of teams, at several healths."""
        if (estado := self._cruce()) is None:
            return
        for _ in range(_SALUDES_POR_CRUCE):
            if len(estado.salud[0]) == len(estado.salud[1]) == 1:
                yield self._carrera(estado)
            else:
                yield estado._replace(salud=(self._saludes(estado, 0), self._saludes(estado, 1)))

    def con_senuelos(self, estado: Estado, respuesta: Accion) -> Iterator[Estado]:
        """The position with one wrong move changed for one that the theme's name points at."""
        propio, (marcas, *banca) = estado.activo(0), estado.marcas[0]
        propios, rivales = estado.instantanea.equipos
        repertorio = _repertorio(propio.especie)
        nuevos = [m for m in repertorio if self._del_tema(m) and m not in propio.movimientos]
        if self.leccion or respuesta.movimiento is None:
            return
        puestos = [n for n in range(len(propio.movimientos)) if n != respuesta.movimiento]
        for nuevo in self.azar.sample(nuevos, min(_SENUELOS, len(nuevos))):
            movimientos = list(propio.movimientos)
            movimientos[self.azar.choice(puestos)] = nuevo
            otro = replace(propio, movimientos=tuple(movimientos))
            yield estado._replace(
                instantanea=self._instantanea((otro, *propios[1:]), rivales),
                marcas=((marcas._replace(gastados=_gastados(otro)), *banca), estado.marcas[1]),
            )

    def _instantanea(self, propios: Sequence[Ejemplar], rivales: Sequence[Ejemplar]) -> Instantanea:
        tabla = recortar(self.catalogo.tabla_tactica, (*propios, *rivales))
        equipos = tuple(propios), tuple(rivales)
        return Instantanea(equipos, tabla, TACTICA.reglamento.formato, TACTICA.nombre)

    def _cruce(self) -> Estado | None:
        azar = self.azar
        cuantos = (1, 2) if not self.leccion and azar.random() < 0.1 else (1, 1)
        if self.tema == "cambios":
            cuantos = (3, 2) if self.leccion or azar.random() < 0.6 else (2, 1)
        especies = azar.sample(self.especies, sum(cuantos))
        if cuantos == (3, 2):
            # The lead is too slow for the rival's, and the only one faster than the rival's bench.
            especies.sort(key=lambda especie: -especie.velocidad_base)
            primero, activo, segundo, *banca = especies
            especies = [activo, *azar.sample(banca, len(banca)), primero, segundo]
        mia, *otras = especies
        ejemplares = [Ejemplar.de(e.tactica(), NIVEL_MAXIMO, n) for n, e in enumerate(especies, 1)]
        propios = self._propios(mia)
        if not propios or len({p.velocidad for p in ejemplares}) < len(ejemplares):
            return None
        juegos = [propios, *(self._ajenos(otra) for otra in otras)]
        if not all(juegos):
            return None
        todos = [replace(p, movimientos=tuple(j)) for p, j in zip(ejemplares, juegos, strict=True)]
        instantanea = self._instantanea(todos[: cuantos[0]], todos[cuantos[0] :])
        estado = Estado.inicial(instantanea)
        unas, otras_marcas = (
            tuple(self._marcas(p, lado, n) for n, p in enumerate(equipo))
            for lado, equipo in enumerate(instantanea.equipos)
        )
        if cuantos == (2, 1):  # Leaving the field is what undoes it.
            estado = estado._replace(etapas=(azar.choice([(-2, 0, 0), (0, 0, -2)]), SIN_ETAPAS))
        return estado._replace(marcas=(unas, otras_marcas))

    def _propios(self, especie: FichaDeEspecie) -> list[FichaDeMovimiento]:
        azar, repertorio = self.azar, _repertorio(especie.nombre)
        suyos = [m for m in repertorio if self._del_tema(m)]
        if self.tema == "precision":
            suyos = [m for m in suyos if m.poder and m.precision <= 60]
        else:
            suyos = [m for m in suyos if m.precision >= 90 or azar.random() < 0.3]
        elegidos = azar.sample(
            suyos, min(len(suyos), 1 if self.leccion else azar.choice([1, 1, 2]))
        )
        if not elegidos and self.tema not in (TIPOS, "cambios"):
            return []
        resto = [m for m in repertorio if not self._del_tema(m)]
        if self.leccion:
            resto = [m for m in resto if _sencillo(m)]
        ataques = [m for m in resto if m.poder and m.precision > 70]
        apoyos = [m for m in resto if _util(m)]
        suyos_de_serie = {m.nombre for m in especie.movimientos_tacticos}
        de_serie = [m for m in resto if m.nombre in suyos_de_serie]
        cuantos = 3 if self.leccion or self.tema == "cambios" else 4
        for grupo in (
            ataques,
            *(azar.choice([ataques, apoyos, apoyos, de_serie]) for _ in range(12)),
        ):
            if len(elegidos) < cuantos and grupo and (otro := azar.choice(grupo)) not in elegidos:
                elegidos.append(otro)
        azar.shuffle(elegidos)
        return elegidos if len(elegidos) == cuantos else []

    def _del_tema(self, movimiento: FichaDeMovimiento) -> bool:
        if self.leccion == "proteccion":
            return any(efecto.clase == "proteger" for efecto in movimiento.efectos)
        if self.leccion == "condiciones":
            return not movimiento.poder and any(
                efecto.cual in ("veneno", "quemadura") for efecto in movimiento.efectos
            )
        if self.leccion and len(movimiento.efectos) > 1:
            return False
        if self.leccion == "velocidad" and movimiento.efectos:
            return movimiento.efectos[0].cual == "velocidad"
        return temas.lleva(self.tema, movimiento)

    def _ajenos(self, especie: FichaDeEspecie) -> list[FichaDeMovimiento]:
        """The rival's, and the bench's: few, so that all of them can be thought through."""
        if self.leccion or self.tema == "cambios":
            sencillos = [m for m in _repertorio(especie.nombre) if _sencillo(m)]
            cuantos = 1 if self.leccion else self.azar.randint(1, 2)
            return self.azar.sample(sencillos, min(cuantos, len(sencillos)))
        # A rival that may burn, paralyse or put to sleep seldom leaves any answer sure.
        ataques = [m for m in _repertorio(especie.nombre) if m.poder >= 60 and _fiable(m)]
        ataques += 3 * [m for m in especie.movimientos_tacticos if m.poder and _fiable(m)]
        apoyos = [m for m in especie.movimientos_tacticos if not m.poder and _fiable(m)]
        elegidos = list({m.tipo: m for m in self.azar.choices(ataques, k=3)}.values())[:2]
        if apoyos and self.azar.random() < 0.4:
            elegidos.append(self.azar.choice(apoyos))
        if self.tema == "prioridad" and elegidos and self.azar.random() < 0.6:
            rapidos = [m for m in _repertorio(especie.nombre) if self._del_tema(m)]
            elegidos = [m for m in elegidos[:2] if m not in rapidos] + [self.azar.choice(rapidos)]
            self.azar.shuffle(elegidos)
        return elegidos if any(m.poder for m in elegidos) else []

    def _marcas(self, pokemon: Ejemplar, lado: int, puesto: int) -> Marcas:
        condicion = self.azar.choice(["veneno", "veneno", "quemadura"])
        a_menudo = (
            float(self.leccion == "proteccion") if self.leccion else _YA_SUFRE.get(self.tema, 0.05)
        )
        sufre = (lado, puesto) == (1, 0) and self.azar.random() < a_menudo
        sufre = sufre and TIPOS_INMUNES[condicion].isdisjoint(pokemon.tipos)
        return Marcas(condicion if sufre else None, 0, _gastados(pokemon))

    def _carrera(self, estado: Estado) -> Estado:
        """Healths with which trading the hardest hits is just lost, on any roll."""
        (mi_minimo, mi_maximo), (su_minimo, su_maximo) = (_mayor_golpe(estado, n) for n in LADOS)
        dados = self.azar.choice([1, 2, 2, 2, 3, 3, 4])
        recibidos = dados - (estado.activo(0).velocidad > estado.activo(1).velocidad)
        # What the solver would have to spare in a race that it wins, if the theme did not take it.
        sobra = 0
        if self.tema == "retroceso":
            sobra = (dados - 1) * mi_minimo // 3
        elif self.tema == "precision" and (self.leccion or self.azar.random() < 0.3):
            sobra = su_minimo
        elif self.tema == "prioridad" and (rapido := temas.se_adelanta(estado)):
            sobra = cifra(estado, 1, ATAQUES[estado.activo(1).movimientos.index(rapido)])
        if not sobra:
            recibidos, sobra = max(0, recibidos - 1), su_minimo
        tramos = (
            (recibidos * su_maximo, recibidos * su_minimo + sobra),
            ((dados - 1) * mi_maximo, dados * mi_minimo),
        )
        saludes = []
        for lado, (desde, hasta) in enumerate(tramos):
            hasta = max(8, min(hasta, estado.activo(lado).salud_maxima))
            saludes.append((self.azar.randint(min(max(8, desde + 1), hasta), hasta),))
        return estado._replace(salud=(saludes[0], saludes[1]))

    def _saludes(self, estado: Estado, lado: int) -> tuple[int, ...]:
        """Each has up to a few of the hardest hits that the other side's lead would give it."""
        equipo, saludes = estado.instantanea.equipos[lado], []
        golpes = 2.0 if lado else 3.0
        if self.tema == "cambios":
            golpes = 2.6 if lado == 0 else 0.5 if len(equipo) > 1 else 2.0
        for puesto, pokemon in enumerate(equipo):
            cruce = estado._replace(activos=(0, puesto) if lado else (puesto, 0))
            golpe = max(30, *(cifra(cruce, 1 - lado, a) for a in legales(cruce, 1 - lado)))
            saludes.append(self.azar.randint(8, min(pokemon.salud_maxima, int(golpe * golpes))))
        return tuple(saludes)


@cache
def _repertorio(nombre: str) -> list[FichaDeMovimiento]:
    """What a species' family knows, the moves of its own types, and a few that anyone learns."""
    especies, familia = leer_catalogo().especies, {nombre}
    for otra in 2 * list(especies.values()):
        if otra.evolucion_a and familia & {otra.nombre, otra.evolucion_a}:
            familia |= {otra.nombre, otra.evolucion_a}
    conocidos = {
        movimiento.nombre
        for pariente in familia
        for movimiento in especies[pariente].movimientos + especies[pariente].movimientos_tacticos
    }
    return [
        m
        for m in _movimientos()
        if m.nombre in conocidos or m.nombre in _PARA_TODOS or m.tipo in especies[nombre].tipos
    ]


def _mayor_golpe(estado: Estado, lado: int) -> tuple[int, int]:
    """The range of that side's hardest hit, of those that seldom miss."""
    ataques = zip(ATAQUES, estado.activo(lado).movimientos, strict=False)
    fiables = [accion for accion, movimiento in ataques if movimiento.precision > 70]
    mayor = max(fiables, key=partial(cifra, estado, lado), default=Accion.PASAR)
    return cifra(estado, lado, mayor), cifra(estado, lado, mayor, PORCENTAJE_MAXIMO)


def _gastados(pokemon: Ejemplar) -> tuple[int, ...]:
    """One use is left of each move that has a limit, or stalling would outlast the search."""
    return (*((m.usos or 1) - 1 for m in pokemon.movimientos), 0, 0, 0)[:4]


def _fiable(movimiento: FichaDeMovimiento) -> bool:
    return all(
        e.probabilidad == 100 and e.cual not in ("sueno", "paralisis") for e in movimiento.efectos
    )


def _util(movimiento: FichaDeMovimiento) -> bool:
    """Whether it could be the answer without being the hardest hit."""
    seguros = [e for e in movimiento.efectos if e.probabilidad == 100 and e.clase != "retroceso"]
    return movimiento.precision >= 90 and bool(seguros or movimiento.prioridad)


def _sencillo(movimiento: FichaDeMovimiento) -> bool:
    return (
        movimiento.poder > 0
        and movimiento.precision == 100
        and not (movimiento.efectos or movimiento.prioridad)
    )


@cache
def _movimientos() -> list[FichaDeMovimiento]:
    """Every shipped move, with those that are in no tactical set."""
    documento = orjson.loads(DE_SERIE.read_bytes())
    return [
        replace(
            FichaDeMovimiento.de_datos({"poder": 0, **escrito, "efectos": ()}),
            efectos=efectos.leer(escrito["efectos"]),
        )
        for escrito in (*documento["movimientos"], *documento["movimientos_de_apoyo"])
    ]
