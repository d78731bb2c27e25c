"""The specification's example, played by two consoles on a real cluster that is then deleted."""

import asyncio
import os
import sys
from collections.abc import Sequence
from contextlib import AsyncExitStack

from rich.rule import Rule
from rich.text import Text

from entrenadores import cuentas
from entrenadores.ejemplo import EQUIPOS
from entrenadores.models import Especie, Pokemon
from nucleo.bd import sql
from pokebatalla.carpeta import programa
from pokebatalla.cliente import Cliente, ErrorDeJuego, Respuesta
from pokebatalla.consola.contexto import Contexto
from pokebatalla.consola.controlador import Controlador
from pokebatalla.consola.lienzo import Colores
from pokebatalla.consola.pantalla import Pantalla
from pokebatalla.consola.piezas import TENUE, Pausa, aviso, frase
from pokebatalla.consola.tuberia import escribir_llano
from pokebatalla.lanzador import redis
from pokebatalla.lanzador.temporal import ClusterTemporal

SEGUNDOS_POR_TURNO = 0.7


def regalar_equipos() -> None:
    """Runs in a process of the temporary cluster: no pack would hold these very Pokémon."""
    with sql.transaccion():
        for usuario, (_, especies) in EQUIPOS.items():
            for especie in especies.split(","):
                Pokemon.objects.create(
                    entrenador=cuentas.buscar(usuario), especie=Especie.objects.get(nombre=especie)
                )


class _Jugador:
    """A console whose lines come from this script."""

    def __init__(self, usuario: str, url: str, colores: Colores) -> None:
        self.usuario = usuario
        # Two consoles share one screen. What the hidden one draws waits in `retenido`.
        self.visible = False
        self.retenido: list[str] = []
        self.contexto = Contexto(interactivo=sys.stdout.isatty())
        self.controlador = Controlador(
            Cliente(url), Pantalla(self._escribir, self.contexto, colores), self.contexto
        )
        self._estilo = "bold cyan" if usuario == "ana" else "bold magenta"
        self._eco = Pantalla(escribir_llano, self.contexto, colores)

    async def teclear(self, linea: str, *, visible: bool = True) -> Respuesta:
        self._eco.poner(Text.assemble((f"{self.usuario} > ", self._estilo), (linea, "bold")))
        antes, self.visible = self.visible, visible
        respuesta = await self.controlador.ejecutar(linea)
        self.visible = antes
        if not respuesta.ok:
            raise ErrorDeJuego(respuesta.error, f"La demostración falló: {respuesta.mensaje}")
        return respuesta

    def jugada(self) -> str:
        """The hardest hit. As in the specification, Luis first brings in Bulbasaur."""
        vista = self.contexto.marcador.vista
        assert vista is not None
        if self.usuario == "luis" and vista["turno"] == 1:
            return "cambiar bulbasaur"
        return f"ataque {max(vista['opciones'], key=lambda o: o['dano_minimo'])['nombre']}"

    def _escribir(self, texto: str) -> None:
        if self.visible:
            escribir_llano(texto)
        else:
            self.retenido.append(texto)


def main() -> None:
    con_color = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and sys.platform != "win32"
    colores: Colores = "256" if con_color else None
    narrador = Pantalla(escribir_llano, Contexto(interactivo=sys.stdout.isatty()), colores)
    narrador.poner("Arrancando un servidor de prueba en una carpeta temporal…")
    if not redis.disponible():
        narrador.poner(aviso(f"No hay Redis: corre en un solo nodo. {redis.como_instalarlo()}"))
    with ClusterTemporal(nodos=2 if redis.disponible() else 1) as cluster:
        asyncio.run(_representar(cluster, narrador, colores))
    narrador.poner("", frase(f"Servidor de prueba detenido y borrado. Juega tú: `{programa()}`"))


async def _representar(cluster: ClusterTemporal, narrador: Pantalla, colores: Colores) -> None:
    ana, luis = ambos = (
        _Jugador("ana", cluster.urls[0], colores),
        _Jugador("luis", cluster.urls[-1], colores),
    )
    async with AsyncExitStack() as abiertos:
        for jugador in ambos:
            await abiertos.enter_async_context(jugador.controlador.cliente)
            await abiertos.enter_async_context(jugador.controlador)
        narrador.poner(*_acto("Sesión, sobres y equipos"))
        await _preparar(ambos, cluster, narrador)
        narrador.poner(*_acto("La sala"))
        sala = (await ana.teclear("crear_sala modo=1v1 tiempo_turno=20")).datos["id_sala"]
        await luis.teclear(f"unirse_sala {sala}")
        for jugador in ambos:
            await jugador.teclear(f"usar_equipo {EQUIPOS[jugador.usuario][0]}")
        narrador.poner(*_acto("La batalla, vista por ana"))
        ana.visible = True
        await _ver(await ana.teclear(f"iniciar_batalla {sala}"), ambos)
        await ana.teclear("nodos")
        while ana.contexto.marcador.vista:
            await narrador.mostrar([Pausa(SEGUNDOS_POR_TURNO), ""])
            luis.retenido.clear()
            await ana.teclear(ana.jugada())
            await _ver(await luis.teclear(luis.jugada(), visible=False), ambos)
        narrador.poner(*_acto("El último turno, visto por luis"))
        escribir_llano("".join(luis.retenido))
        narrador.poner(*_acto("Lo que queda guardado"))
        await ana.teclear("perfil")
        await luis.teclear("perfil")
        await ana.teclear("clasificacion")


async def _preparar(
    ambos: Sequence[_Jugador], cluster: ClusterTemporal, narrador: Pantalla
) -> None:
    for jugador in ambos:
        await jugador.teclear(f"conectar {jugador.usuario} 1234")
    for jugador in ambos:
        await jugador.teclear("abrir_sobre ultimo")
    narrador.poner(Text("La demostración les regala los Pokémon del ejemplo.", TENUE))
    guion = f"import {__name__}; {__name__}.{regalar_equipos.__name__}()"
    regalo = await asyncio.to_thread(cluster.orden, "shell", "-c", guion)
    if regalo.returncode:
        raise ErrorDeJuego("arranque_fallido", f"La demostración falló:\n{regalo.stderr}")
    for jugador in ambos:
        await jugador.teclear(f"crear_equipo {' '.join(EQUIPOS[jugador.usuario])}")


async def _ver(respuesta: Respuesta, ambos: Sequence[_Jugador]) -> None:
    for jugador in ambos:
        await jugador.controlador.esperar_efecto(respuesta)


def _acto(titulo: str) -> tuple[str, Rule]:
    return "", Rule(Text(titulo, "bold"), style=TENUE, align="left")
