"""The console in a terminal. One prompt stays up, and everything else is written above it."""

import asyncio
import os
import sys
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output import ColorDepth, create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.renderer import print_formatted_text
from prompt_toolkit.styles import Style
from rich.text import Text

from nucleo.comandos import Datos
from nucleo.nombres import identificador
from pokebatalla.carpeta import carpeta_de_datos
from pokebatalla.cliente import Cliente
from pokebatalla.consola import indicador
from pokebatalla.consola.completado import Completador
from pokebatalla.consola.confianza import Confianza
from pokebatalla.consola.contexto import Contexto
from pokebatalla.consola.controlador import Controlador
from pokebatalla.consola.historial import Historial
from pokebatalla.consola.lienzo import ANCHO, Colores, plasmar
from pokebatalla.consola.pantalla import Pantalla, adaptar
from pokebatalla.consola.piezas import AVISO, MAL, TENUE, consejo, frase, marco

ANCHO_MINIMO = 30
LATIDO = 0.2
ESPERA_DE_CONSULTA = 2.0
ESPERA_AL_SALIR = 2.0
# A reconnection shorter than this passes unnoticed, and a second Ctrl-C within it leaves.
UN_MOMENTO = 1.5

_ESTILO = Style.from_dict(
    {
        "completion-menu": "bg:#303030 #d0d0d0",
        "completion-menu.completion.current": "bg:#000000 #00afaf",
        "completion-menu.meta.completion": "bg:#303030 #8a8a8a",
        "completion-menu.meta.completion.current": "bg:#444444 #ffffff",
    }
)


class Terminal:
    def __init__(self, cliente: Cliente, confianza: Confianza) -> None:
        self._salida = create_output()
        if isinstance(self._salida, Vt100_Output):
            # Nothing here needs the cursor's row, and some terminals never answer the question.
            self._salida.enable_cpr = False
        sin_color = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        self._colores: Colores = None if sin_color else "256"
        self._profundidad = (
            ColorDepth.DEPTH_1_BIT if sin_color else self._salida.get_default_color_depth()
        )
        self._contexto = Contexto(interactivo=True, ancho=self._ancho())
        self._pantalla = Pantalla(self._escribir, self._contexto, self._colores)
        self._controlador = Controlador(cliente, self._pantalla, self._contexto)
        self._controlador.al_entrar = lambda: confianza.recordar(cliente)
        self._controlador.al_interrumpir = self._descartar_lo_escrito
        # Each line, with the turn that was on the screen when it was entered.
        self._lineas: asyncio.Queue[tuple[str, int | None]] = asyncio.Queue()
        self._sesion: PromptSession[str] | None = None
        self._fin = asyncio.Event()
        self._en_linea = self._reloj()
        self._interrumpido = -UN_MOMENTO
        self._dibujado: tuple[tuple[Text, Text, int], ANSI] | None = None

    async def correr(self) -> int:
        async with self._controlador:
            self._saludar()
            sesion = self._sesion = self._crear_sesion()
            tareas = [
                asyncio.create_task(tarea)
                for tarea in (self._leer(sesion), self._atender(), self._latir(), self._fin.wait())
            ]
            hechas, _ = await asyncio.wait(tareas, return_when=asyncio.FIRST_COMPLETED)
            for tarea in tareas:
                tarea.cancel()
            await asyncio.wait(tareas)
            for tarea in hechas:
                tarea.result()
        return 0

    def _crear_sesion(self) -> PromptSession[str]:
        ordenes = self._controlador.ordenes
        sesion: PromptSession[str] = PromptSession(
            self._indicador,
            history=Historial(carpeta_de_datos() / "consola" / "historial", ordenes.recuerdo),
            completer=Completador(ordenes, self._contexto, self._consultar),
            complete_while_typing=False,
            reserve_space_for_menu=7,
            key_bindings=self._teclas(),
            style=_ESTILO,
            color_depth=self._profundidad,
            erase_when_done=True,
            output=self._salida,
        )
        sesion.default_buffer.accept_handler = self._aceptar
        return sesion

    async def _leer(self, sesion: PromptSession[str]) -> None:
        # `_aceptar` takes each line without ending the prompt, so no key is lost between two.
        with suppress(EOFError, KeyboardInterrupt):
            await sesion.app.run_async(set_exception_handler=False)

    def _aceptar(self, escrito: Buffer) -> bool:
        for linea in escrito.text.splitlines():
            if linea.strip() and not linea.lstrip().startswith("#"):
                self._encolar(linea)
        if self._pantalla.animando:
            self._pantalla.prisa.set()
        return False

    def _descartar_lo_escrito(self) -> None:
        """Whatever was typed and not yet run was meant for a problem, and a battle has begun."""
        while not self._lineas.empty():
            self._lineas.get_nowait()
        if self._sesion is not None:
            self._sesion.default_buffer.reset()

    def _encolar(self, linea: str) -> None:
        self._lineas.put_nowait((linea, self._contexto.marcador.turno))
        self._pantalla.prisa.set()
        if identificador(self._controlador.expandir(linea)) == "salir":
            cliente = self._controlador.cliente
            sin_servidor = cliente.reconectando or not cliente.abierto
            espera = 0 if sin_servidor else ESPERA_AL_SALIR * self._lineas.qsize()
            asyncio.get_running_loop().call_later(espera, self._fin.set)

    async def _atender(self) -> None:
        while True:
            linea, turno = await self._lineas.get()
            if self._lineas.empty():
                self._pantalla.prisa.clear()
            eco = self._controlador.ordenes.eco(linea)
            self._pantalla.poner("", Text.assemble(("> ", "bold cyan"), (eco, "bold")))
            if (await self._controlador.ejecutar(linea, turno)).orden == "salir":
                return

    async def _latir(self) -> None:
        """Redraw the prompt when it would change: the countdown, the advice, the connection."""
        while self._sesion is not None:
            if not self._controlador.cliente.reconectando:
                self._en_linea = self._reloj()
            if self._dibujado is None or self._partes() != self._dibujado[0]:
                self._sesion.app.invalidate()
            await asyncio.sleep(LATIDO)

    def _partes(self) -> tuple[Text, Text, int]:
        assert self._sesion is not None
        contexto, ahora = self._contexto, self._reloj()
        contexto.ancho = self._ancho()
        if ahora - self._interrumpido < UN_MOMENTO:
            ayuda = consejo("Para salir, pulsa `Ctrl-C` otra vez o escribe `salir`")
        elif ahora - self._en_linea > UN_MOMENTO and self._controlador.cliente.reconectando:
            ayuda = frase("Sin conexión con el servidor. Reintentando… (`Ctrl-D` sale)", AVISO)
        elif self._pantalla.animando:
            ayuda = frase("  `Enter` adelanta", TENUE)
        else:
            escrito = self._sesion.default_buffer.text
            ayuda = indicador.linea_de_ayuda(contexto, self._controlador.ordenes, escrito)
        return ayuda, indicador.etiqueta(contexto), contexto.ancho

    def _indicador(self) -> ANSI:
        partes = self._partes()
        if self._dibujado is None or partes != self._dibujado[0]:
            texto = plasmar(["", *partes[:2]], partes[2], self._colores)
            self._dibujado = partes, ANSI(self._adaptar(texto.rstrip("\n") + " "))
        return self._dibujado[1]

    def _teclas(self) -> KeyBindings:
        teclas = KeyBindings()

        @Condition
        def vacia() -> bool:
            return self._sesion is None or not self._sesion.default_buffer.text

        @teclas.add("c-c")
        @teclas.add("<sigint>")
        def interrumpir(pulsada: KeyPressEvent) -> None:
            if not vacia():
                pulsada.current_buffer.reset()
            elif self._pantalla.animando:
                self._pantalla.prisa.set()
            elif self._reloj() - self._interrumpido < UN_MOMENTO:
                self._encolar("salir")
            else:
                self._interrumpido = self._reloj()

        @teclas.add("c-z")
        def ignorar(pulsada: KeyPressEvent) -> None:
            """By default it is typed as text. Suspending would let a turn's clock run out."""

        @teclas.add("c-d", filter=vacia)
        def salir(pulsada: KeyPressEvent) -> None:
            self._encolar("salir")

        return teclas

    async def _consultar(self, linea: str) -> Datos:
        with suppress(TimeoutError):
            return await asyncio.wait_for(self._controlador.consultar(linea), ESPERA_DE_CONSULTA)
        return {}

    def _saludar(self) -> None:
        self._pantalla.poner(
            marco(
                "Pokebatalla",
                "Abre sobres, arma tu equipo y combate, contra un bot o con tus amigos.",
                frase("`ayuda` lista las órdenes y `Tab` las completa."),
                Text(f"Servidor: {self._controlador.cliente.url}", TENUE),
                estilo=MAL,
            )
        )

    def _escribir(self, texto: str) -> None:
        # As `patch_stdout` does, but at once and without leaving raw mode, in which a key pressed
        # meanwhile would be echoed into the output.
        aplicacion = self._sesion.app if self._sesion and self._sesion.app.is_running else None
        if aplicacion is not None:
            aplicacion.renderer.erase()
        formateado = ANSI(self._adaptar(texto))
        print_formatted_text(self._salida, formateado, Style([]), color_depth=self._profundidad)
        if aplicacion is not None:
            aplicacion.invalidate()

    def _ancho(self) -> int:
        return max(ANCHO_MINIMO, min(ANCHO, self._salida.get_size().columns))

    def _reloj(self) -> float:
        return self._contexto.marcador.reloj()

    @staticmethod
    def _adaptar(texto: str) -> str:
        return adaptar(texto, sys.stdout.encoding)
