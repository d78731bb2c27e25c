"""A second implementation of the tactical rules, written from docs/variants.md."""

import math
import struct
from collections import Counter
from fractions import Fraction
from hashlib import blake2b
from itertools import permutations
from typing import Any

from pokebatalla.caos.auditoria.arbitro import ATAQUES, CAMBIOS, Partida, Pokemon
from pokebatalla.caos.auditoria.testimonios import Tablero

_TERNAS = list(permutations(range(6), 3))
_INMUNES = {"quemadura": {"fuego"}, "paralisis": {"electrico"}, "veneno": {"veneno", "acero"}}
_DESGASTE = {"quemadura": 16, "veneno": 8}
_CONTRA_EL_RIVAL = ("condicion", "etapa_rival")


class PartidaTactica(Partida):
    def _preparar(self, instantanea: dict[str, Any]) -> None:
        self._prestados = [Pokemon(*p[:11]) for p in instantanea["prestados"]]
        self._condiciones: list[dict[int, str]] = [{}, {}]  # By side, then by place in the team.
        self._dormido = [Counter[int](), Counter[int]()]
        self._etapas = [Counter[str](), Counter[str]()]
        self._protegio = [-1, -1]  # The last action in which each side tried.
        self._protegido: set[int] = set()  # In this action.
        self._jugados = 0
        self._vistos: list[list[set[int]]] = []  # Who had entered, as each turn opened.

    def eleccion(self, turno: int, lado: int) -> str | None:
        if turno == 1 and self._prestados and (letra := self._letras(1)[lado]) > "z":
            return "elegir " + ",".join(str(puesto + 1) for puesto in _terna(letra))
        return super().eleccion(turno, lado)

    def tablero(self, turno: int, lado: int) -> Tablero:
        if turno == 1 and self._prestados:
            return Tablero((), 0, "", 0, 3)
        suyos = self.equipos[1 - lado]
        puestos = self._vistos[turno - 1][1 - lado] if self._prestados else range(len(suyos))
        conocidos = tuple(sorted(suyos[puesto].especie for puesto in puestos))
        return super().tablero(turno, lado)._replace(conocidos=conocidos)

    def _cerrar_turno(self) -> None:
        self._vistos.append([set(puestos) for puestos in self.salieron])
        super()._cerrar_turno()

    def _jugar(self, letras: list[str]) -> None:
        if not self.equipos[0]:
            self.equipos = [[self._prestados[n] for n in _terna(letra)] for letra in letras]
            self._salud = [[pokemon.salud for pokemon in equipo] for equipo in self.equipos]
            for lado in (0, 1):
                self._contar("entrada", lado, pokemon=self._activo(lado).especie)
        elif caidos := [lado for lado in (0, 1) if not self._vida(lado)]:
            for lado in caidos:
                sano = next(n for n, salud in enumerate(self._salud[lado]) if salud)
                self._sacar(lado, CAMBIOS.index(letras[lado]) if letras[lado] in CAMBIOS else sano)
        else:
            self._jugados += 1
            self._actuar(letras)
            if self._jugados == 100 and not self.acabada:
                self._comparar_la_salud()

    def _sacar(self, lado: int, puesto: int) -> None:
        self._etapas[lado].clear()
        self._protegio[lado] = -1
        super()._sacar(lado, puesto)

    def _actuar(self, letras: list[str]) -> None:
        self._cambiar_o_pasar(letras)
        clave = f"{self._semilla}:{len(self.posiciones)}".encode()
        moneda, *dados = struct.unpack(
            "<9I", blake2b(clave, digest_size=36, person=b"tactica").digest()
        )
        usados: dict[int, Any] = {
            lado: self._activo(lado).movimientos[ATAQUES.index(letra)]
            for lado, letra in enumerate(letras)
            if letra in ATAQUES
        }
        por_velocidad = sorted((0, 1), key=lambda n: (-self._velocidad(n), n != moneda % 2))
        self._protegido.clear()
        for lado in sorted((n for n in por_velocidad if n in usados), key=lambda n: -usados[n][4]):
            *tiradas, estorbo = dados[4 * lado : 4 * lado + 4]
            if not self.acabada and self._vida(lado) and self._se_mueve(lado, estorbo % 12):
                self._usar(lado, usados[lado], *tiradas)
        for lado in por_velocidad:
            if (condicion := self._condicion(lado)) in _DESGASTE and not self.acabada:
                self._hubo_dano = True
                coste = max(1, self._activo(lado).salud // _DESGASTE[condicion])
                self._variar(lado, -coste, condicion)

    def _se_mueve(self, lado: int, dado: int) -> bool:
        condicion, puesto = self._condicion(lado), self._activos[lado]
        if condicion == "sueno":
            perdidas = self._dormido[lado][puesto]
            if perdidas and Fraction(dado, 12) < Fraction(1, 4 - perdidas):
                del self._condiciones[lado][puesto], self._dormido[lado][puesto]
                self._contar("despertar", lado)
                return True
            self._dormido[lado][puesto] += 1
        if impedido := condicion == "sueno" or (condicion == "paralisis" and dado < 3):
            self._contar("impedido", lado, condicion=condicion)
        return not impedido

    def _usar(self, lado: int, movimiento: Any, fuerza: int, tino: int, suerte: int) -> None:
        nombre, tipo, poder, precision, _, _, *efectos = movimiento
        rival, fila = 1 - lado, self._tabla.get(tipo, {})
        factor = math.prod(Fraction(fila.get(t, 1)) for t in self._activo(rival).tipos)
        apunta = poder or any(efecto[0] in _CONTRA_EL_RIVAL for efecto in efectos)
        inmune = not factor and (poder or tipo == "electrico")
        parado = apunta and (inmune or rival in self._protegido or not self._vida(rival))
        if parado or tino % 100 >= precision:
            self._contar("fallo", lado, movimiento=nombre)
            return
        quitado = 0
        if poder:
            quitado = self._pegar(lado, movimiento, factor * Fraction(85 + fuerza % 16, 100))
        else:
            self._contar("apoyo", lado, movimiento=nombre)
        contados = len(self._sucesos)
        for clase, cual, cantidad, probabilidad in efectos:
            quien = rival if clase in _CONTRA_EL_RIVAL else lado
            if suerte % 100 < probabilidad and self._vida(quien):
                self._efecto(quien, clase, cual, cantidad, quitado)
        if not poder and len(self._sucesos) == contados:
            self._sucesos[-1]["suceso"] = "fallo"

    def _pegar(self, lado: int, movimiento: Any, factor: Fraction | int) -> int:
        """The health that it took."""
        (nombre, tipo, poder, *_), rival = movimiento, 1 - lado
        uno, antes = self._activo(lado), self._vida(rival)
        ataque, defensa = self._valor(lado, "ataque"), self._valor(rival, "defensa")
        base = (2 * uno.nivel + 10) * poder * ataque // (250 * defensa) + 2
        factor *= Fraction(3, 2) if tipo in uno.tipos else 1
        factor *= Fraction(1, 2) if self._condicion(lado) == "quemadura" else 1
        dano = max(1, int(base * factor))
        self._hubo_dano = True
        self._contar("ataque", lado, movimiento=nombre, dano=dano)
        self._dejar_en(rival, max(0, antes - dano))
        return min(antes, dano)

    def _efecto(self, lado: int, clase: str, cual: str, cantidad: int, quitado: int) -> None:
        """On the active Pokémon of `lado`."""
        pokemon = self._activo(lado)
        if clase == "condicion":
            dos_dormidos = cual == "sueno" and cual in self._condiciones[lado].values()
            inmune = _INMUNES.get(cual, set()) & set(pokemon.tipos)
            if not (self._condicion(lado) or dos_dormidos or inmune):
                self._condiciones[lado][self._activos[lado]] = cual
                self._contar("condicion", lado, condicion=cual)
        elif clase.startswith("etapa"):
            etapa = sorted((-6, self._etapas[lado][cual] + cantidad, 6))[1]
            if etapa != self._etapas[lado][cual]:
                self._etapas[lado][cual] = etapa
                self._contar("etapa", lado, estadistica=cual, etapa=etapa)
        elif clase == "proteger":
            if self._protegio[lado] != self._jugados - 1:
                self._protegido.add(lado)
                self._contar("proteccion", lado)
            self._protegio[lado] = self._jugados
        elif total := pokemon.salud if clase == "curar" else quitado:
            parte = max(1, total * cantidad // 100)
            if clase == "retroceso" or self._vida(lado) < pokemon.salud:
                self._variar(lado, -parte if clase == "retroceso" else parte, clase)

    def _variar(self, lado: int, cambio: int, causa: str) -> None:
        salud = sorted((0, self._vida(lado) + cambio, self._activo(lado).salud))[1]
        self._contar("salud", lado, causa=causa, salud_actual=salud)
        self._dejar_en(lado, salud)

    def _dejar_en(self, lado: int, salud: int) -> None:
        self._salud[lado][self._activos[lado]] = salud
        if not salud:
            self._condiciones[lado].pop(self._activos[lado], None)
            self._contar("debilitado", lado, pokemon=self._activo(lado).especie)
            # The first side to run out loses, whatever then happens to the other.
            if not any(self._salud[lado]) and not self.acabada:
                self.vencedor, self.acabada = self.jugadores[1 - lado], True

    def _comparar_la_salud(self) -> None:
        partes = []
        for lado, equipo in enumerate(self.equipos):
            self._contar("limite", lado, salud_actual=sum(self._salud[lado]))
            partes.append(Fraction(sum(self._salud[lado]), sum(p.salud for p in equipo)))
        self.acabada = True
        if partes[0] != partes[1]:
            self.vencedor = self.jugadores[partes.index(max(partes))]

    def _vida(self, lado: int) -> int:
        return self._salud[lado][self._activos[lado]]

    def _condicion(self, lado: int) -> str:
        return self._condiciones[lado].get(self._activos[lado], "")

    def _valor(self, lado: int, estadistica: str) -> int:
        etapa = self._etapas[lado][estadistica]
        factor = Fraction(2 + max(0, etapa), 2 - min(0, etapa))
        return max(1, int(getattr(self._activo(lado), estadistica) * factor))

    def _velocidad(self, lado: int) -> int:
        return self._valor(lado, "velocidad") // (2 if self._condicion(lado) == "paralisis" else 1)


def _terna(letra: str) -> tuple[int, ...]:
    return _TERNAS[0 if letra == "t" else ord(letra) - ord("Ā")]
