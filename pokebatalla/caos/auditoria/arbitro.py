"""A second implementation of the classic rules, so that the engine is not its own judge."""

import json
import math
from fractions import Fraction
from hashlib import blake2b
from typing import Any, NamedTuple

from pokebatalla.caos.auditoria.base import Fila
from pokebatalla.caos.auditoria.testimonios import Datos, Tablero

ATAQUES, CAMBIOS = "1234", "abc"


class Pokemon(NamedTuple):
    """The leading fields of a stored snapshot."""

    id: int
    especie: str
    tipos: list[str]
    rareza: str
    nivel: int
    experiencia: int
    salud: int
    ataque: int
    defensa: int
    velocidad: int
    movimientos: list[tuple[str, str, int]]


class Posicion(NamedTuple):
    """As a turn opens, with the events of the one before."""

    salud: list[list[int]]
    activos: list[int]
    sucesos: list[Datos]


class Partida:
    """A stored battle, played again from its snapshot, seed and choices."""

    def __init__(self, batalla: Fila, jugadas: str, resultado: Fila | None) -> None:
        instantanea = json.loads(batalla["instantanea"])
        self.id: int = batalla["id"]
        self.bot: str = batalla["bot"]
        self.variante: str = batalla.get("variante", "clasica")
        self.tiempo_turno: int = batalla["tiempo_turno"]
        self.limite: int = batalla.get("limite", 0)
        self.jugadores: list[str] = [batalla["jugador1"], batalla["jugador2"]]
        self.personas = self.jugadores[:1] if self.bot else self.jugadores
        self.jugadas, self.resultado = jugadas, resultado
        self.equipos = [[Pokemon(*p[:11]) for p in equipo] for equipo in instantanea["equipos"]]
        self._tabla, self._semilla = instantanea["tabla"], batalla["semilla"]
        self._salud = [[pokemon.salud for pokemon in equipo] for equipo in self.equipos]
        self._activos = [0, 0]
        self._sucesos: list[Datos] = []
        self.salieron = [{0}, {0}]
        self.posiciones: list[Posicion] = []  # That of turn `n` is at `n - 1`.
        self.vencedor: str | None = None  # By the rules, not by the other's leaving.
        self.acabada = False
        self._hubo_dano = False
        self._niveles = instantanea.get("niveles") or [[p.nivel for p in e] for e in self.equipos]
        self.fuera_de_cupo = False  # Uncontested, and past the three that pay for its pair.
        self._preparar(instantanea)
        self._cerrar_turno()
        while not self.acabada and all(letras := self._letras(len(self.posiciones))):
            self._jugar(letras)
            self._cerrar_turno()

    def _preparar(self, instantanea: dict[str, Any]) -> None:
        """For other rules, to set up what else they keep."""

    def eleccion(self, turno: int, lado: int) -> str | None:
        """The command that the log holds for that side, as a bot would have typed it."""
        if turno > len(self.posiciones) or not (letra := self._letras(turno)[lado]):
            return None
        equipo = self.equipos[lado]
        if letra in ATAQUES:
            activo = equipo[self.posiciones[turno - 1].activos[lado]]
            return f"ataque {activo.movimientos[ATAQUES.index(letra)][0]}"
        if letra in CAMBIOS:
            return f"cambiar #{equipo[CAMBIOS.index(letra)].id}"
        return "pasar" if letra == "p" else None

    def tablero(self, turno: int, lado: int) -> Tablero:
        salud, activos, _ = self.posiciones[turno - 1]
        rival = 1 - lado
        return Tablero(
            tuple(salud[lado]),
            self.equipos[lado][activos[lado]].id,
            self.equipos[rival][activos[rival]].especie,
            salud[rival][activos[rival]],
            sum(map(bool, salud[rival])),
        )

    @property
    def sin_disputa(self) -> bool:
        if self.bot or not (self.resultado and self.resultado["ganador"] in self.jugadores):
            return False
        perdedor = 1 - self.jugadores.index(self.resultado["ganador"])
        se_fue = not self.vencedor and self.resultado["motivo"] != "tiempo"
        return (se_fue and self._salud[perdedor].count(0) < 2) or not self._ataco(perdedor)

    @property
    def mas_sanos(self) -> list[str]:
        """Whoever has the larger share of their team's health left. Both, if it is the same."""
        partes = [
            Fraction(sum(salud), sum(pokemon.salud for pokemon in equipo)) if equipo else 1
            for salud, equipo in zip(self._salud, self.equipos, strict=True)
        ]
        return [self.jugadores[lado] for lado in (0, 1) if partes[lado] == max(partes)]

    @property
    def llego_al_limite(self) -> bool:
        return bool(self.resultado and 0 < self.limite <= self.resultado["duracion"] + 0.1)

    @property
    def paga(self) -> bool:
        if self.fuera_de_cupo or not (self.resultado and self.resultado["ganador"]):
            return False
        return not self.bot or bool(self.vencedor and self._ataco(0))

    def _ataco(self, lado: int) -> bool:
        return bool(set(self.jugadas[lado::2]) & set(ATAQUES))

    def monedas(self, usuario: str) -> int:
        if not (self.resultado and self.paga):
            return 0
        if self.resultado["ganador"] == usuario:
            return 50 if self.bot else 100
        return 15 if self.bot else 30

    def experiencia(self, lado: int) -> int:
        if self.variante == "espejo" or not (self._hubo_dano and self.resultado and self.paga):
            return 0
        niveles: list[int] = self._niveles[1 - lado]
        entera = 300 + 20 * sum(niveles) // len(niveles)
        return entera if self.resultado["ganador"] == self.jugadores[lado] else entera * 3 // 5

    def _letras(self, turno: int) -> list[str]:
        return [self.jugadas[n : n + 1].strip(".") for n in (2 * turno - 2, 2 * turno - 1)]

    def _activo(self, lado: int) -> Pokemon:
        return self.equipos[lado][self._activos[lado]]

    def _cerrar_turno(self) -> None:
        salud = [list(equipo) for equipo in self._salud]
        self.posiciones.append(Posicion(salud, list(self._activos), self._sucesos))
        self._sucesos = []

    def _contar(self, suceso: str, lado: int, **campos: Any) -> None:
        self._sucesos.append({"suceso": suceso, "jugador": self.jugadores[lado], **campos})

    def _cambiar_o_pasar(self, letras: list[str]) -> None:
        for lado, letra in enumerate(letras):
            if letra in CAMBIOS:
                self._sacar(lado, CAMBIOS.index(letra))
            elif letra not in ATAQUES:
                self._contar("pasar", lado, tiempo_agotado=letra == "t")

    def _jugar(self, letras: list[str]) -> None:
        self._cambiar_o_pasar(letras)
        clave = f"{self._semilla}:{len(self.posiciones)}".encode()
        moneda, *dados = blake2b(clave, digest_size=3).digest()
        for lado in sorted((0, 1), key=lambda n: (-self._activo(n).velocidad, n != moneda % 2)):
            if letras[lado] in ATAQUES:
                rival = 1 - lado
                if self._golpear(lado, ATAQUES.index(letras[lado]), 85 + dados[lado] % 16):
                    continue
                self._contar("debilitado", rival, pokemon=self._activo(rival).especie)
                if sanos := [puesto for puesto, salud in enumerate(self._salud[rival]) if salud]:
                    self._sacar(rival, sanos[0])
                else:
                    self.vencedor, self.acabada = self.jugadores[lado], True
                return

    def _sacar(self, lado: int, puesto: int) -> None:
        self._activos[lado] = puesto
        self.salieron[lado].add(puesto)
        self._contar("cambio", lado, entra=self._activo(lado).especie)

    def _golpear(self, lado: int, cual: int, porcentaje: int) -> int:
        """The health that the target has left."""
        uno, otro = self._activo(lado), self._activo(1 - lado)
        nombre, tipo, poder = uno.movimientos[cual]
        base = (2 * uno.nivel + 10) * poder * uno.ataque // (250 * otro.defensa) + 2
        factor = math.prod(Fraction(self._tabla.get(tipo, {}).get(t, 1)) for t in otro.tipos)
        afinidad = Fraction(3, 2) if tipo in uno.tipos else 1
        dano = max(1, int(base * factor * afinidad * Fraction(porcentaje, 100)))
        salud, puesto = self._salud[1 - lado], self._activos[1 - lado]
        salud[puesto], self._hubo_dano = max(0, salud[puesto] - dano), True
        self._contar("ataque", lado, movimiento=nombre, dano=dano, salud_actual=salud[puesto])
        return salud[puesto]
