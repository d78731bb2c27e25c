"""One player: it writes down all that it receives, and answers each turn that it is shown.

It never asks how its battle is going, so an event that the server loses costs it the turn.
"""

import asyncio
from collections.abc import Callable, Sequence
from random import Random

from nucleo.mensajes.batalla import TurnoAbierto, Vista
from pokebatalla.caos.diario import Diario
from pokebatalla.cliente import Cliente, ErrorDeJuego, Respuesta

MAXIMO_PENSANDO = 0.25
# Refusals that tell a player to try again.
PASAJEROS = frozenset({"base_no_disponible", "batalla_no_responde", "batalla_en_pausa"})
_TURNO_DEL_PLANTON = 3
_PAUSA = 0.1


class Bot:
    def __init__(self, usuario: str, urls: Sequence[str], semilla: int, diario: Diario) -> None:
        self.usuario = usuario
        self.azar = Random(f"{semilla}:{usuario}")
        self.vista: TurnoAbierto | None = None  # Of the battle that it is playing.
        self.ultimo_avance = 0.0
        self.terminadas: set[int] = set()
        self.torneos_cerrados: set[int] = set()
        self.se_planta = False  # It will stop choosing, in its next battle.
        self._plantado_en = 0
        self._urls = urls
        self._diario = diario
        self._cliente = Cliente(urls, paciencia=None)
        self._escucha: asyncio.Task[None] | None = None
        self._novedad = asyncio.Event()
        self._eligiendo = False

    async def entrar(self) -> None:
        await self._abrir()
        await self.pedir(f"conectar {self.usuario} caos")

    async def mudarse(self) -> None:
        """Resume on any node. Otherwise every bot would end up on the one that survived last."""
        token = self._cliente.token
        await self.cerrar()
        await self._abrir()
        await self.pedir(f"reanudar {token}")

    async def cerrar(self) -> None:
        await self._cliente.cerrar()
        if self._escucha:
            await asyncio.wait([self._escucha])

    async def pedir(self, linea: str, vista: TurnoAbierto | None = None) -> Respuesta:
        while (respuesta := await self._pedir_una_vez(linea, vista)).error in PASAJEROS:
            await asyncio.sleep(_PAUSA)
        return respuesta

    async def hasta(self, condicion: Callable[[], object]) -> None:
        while not condicion():
            await self._novedad.wait()

    async def acabar(self, batalla: int | None) -> None:
        """Until it has that battle's `fin`, and no choice of its own is still on its way."""
        await self.hasta(
            lambda: (
                (batalla is None or batalla in self.terminadas)
                and self.vista is None
                and not self._eligiendo
            )
        )

    async def combatir(self) -> None:
        contestada: TurnoAbierto | None = None
        while True:
            while (vista := self.vista) is None or vista is contestada:
                await self._novedad.wait()
            contestada = vista
            if self.se_planta and vista["turno"] >= _TURNO_DEL_PLANTON:
                self.se_planta, self._plantado_en = False, vista["id_batalla"]
                self._diario.anotar(
                    "planton", usuario=self.usuario, batalla=self._plantado_en, turno=vista["turno"]
                )
            if vista["id_batalla"] == self._plantado_en:
                continue
            await asyncio.sleep(self.azar.uniform(0, MAXIMO_PENSANDO))
            if self.vista is vista and vista["acciones"]:
                self._eligiendo = True
                await self.pedir(self._elegir(vista), vista)
                self._eligiendo = False
                self._avisar()

    def _elegir(self, vista: Vista) -> str:
        dado, acciones = self.azar.random(), vista["acciones"]
        if dado < 0.01 and vista["turno"] > 1:
            return "rendirse"
        danos = {f"ataque {o['nombre']}": o["dano_maximo"] for o in vista["opciones"]}
        ataques = [linea for linea in acciones if danos.get(linea)]
        if dado < 0.25 or not ataques:
            return self.azar.choice(acciones)
        return max(ataques, key=danos.__getitem__)

    async def _abrir(self) -> None:
        self._cliente = Cliente(self.azar.sample(self._urls, len(self._urls)), paciencia=None)
        while not self._cliente.abierto:
            try:
                await self._cliente.abrir()
            except ErrorDeJuego:
                await asyncio.sleep(_PAUSA)
        self._escucha = asyncio.create_task(self._escuchar(self._cliente))

    async def _pedir_una_vez(self, linea: str, vista: TurnoAbierto | None) -> Respuesta:
        desde, respuesta = self._diario.ahora, Respuesta(False, error="sin_respuesta")
        turno = vista["turno"] if vista else None
        try:
            respuesta = await self._cliente.pedir(linea, turno=turno)
        finally:
            self._diario.anotar(
                "respuesta",
                usuario=self.usuario,
                desde=desde,
                orden="reanudar" if linea.startswith("reanudar") else linea,
                batalla=vista["id_batalla"] if vista else None,
                turno=turno,
                error=respuesta.error,
                datos={campo: v for campo, v in respuesta.datos.items() if campo != "token"},
            )
        return respuesta

    async def _escuchar(self, cliente: Cliente) -> None:
        async for evento in cliente.eventos():
            self._diario.anotar("evento", usuario=self.usuario, datos=evento)
            batalla = evento.get("id_batalla")
            if evento["evento"] == "fin" and batalla not in self.terminadas:
                self.terminadas.add(evento["id_batalla"])
                self._avanzar(None)
            elif (
                evento["evento"] in ("inicio", "turno", "estado")
                and batalla not in self.terminadas
                and (
                    self.vista is None
                    or evento["turno"] > self.vista["turno"]
                    or self.vista.get("parado") == "pausa"
                )
            ):
                self._avanzar(evento)
            elif evento["evento"] == "torneo" and evento["situacion"] == "fin":
                self.torneos_cerrados.add(evento["id_torneo"])
                self._avisar()

    def _avanzar(self, vista: TurnoAbierto | None) -> None:
        self.vista, self.ultimo_avance = vista, self._diario.ahora
        self._avisar()

    def _avisar(self) -> None:
        self._novedad.set()
        self._novedad = asyncio.Event()
