"""Runs lines and draws what comes back, for a terminal and a pipe alike."""

import asyncio
import re
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Self

from rich.text import Text

from nucleo.comandos import Datos
from nucleo.mensajes.aulas import CHARLA
from nucleo.mensajes.cuenta import CONECTAR, PERFIL, REANUDAR
from nucleo.mensajes.equipos import CREAR_EQUIPO
from nucleo.mensajes.eventos import Evento
from nucleo.mensajes.firma import Firma, M, Mensaje, Vacio
from nucleo.mensajes.general import AYUDA, ESTADO, NOVEDADES, ROTULOS, Rotulos
from nucleo.mensajes.reglas import CUALQUIERA
from nucleo.mensajes.sobres import COMPRAR_SOBRE, TIENDA
from nucleo.mensajes.tareas import HOY
from nucleo.nombres import enumerar, identificador, plegar
from pokebatalla.cliente import Cliente, ErrorDeJuego, Respuesta
from pokebatalla.consola import pintores
from pokebatalla.consola.contexto import Contexto
from pokebatalla.consola.marcador import Marcador
from pokebatalla.consola.ordenes import ATAJOS, LETRAS, TRES_NUMEROS, Ordenes
from pokebatalla.consola.pantalla import Pantalla
from pokebatalla.consola.piezas import MAL, aviso, consejo
from pokebatalla.consola.pintores import tareas
from pokebatalla.consola.pintores.rivales import dicho
from pokebatalla.consola.rotulador import Rotulador

# No event says who is online or which rooms are open, so completion asks again after this long.
VIDA_DE_UNA_CONSULTA = 1.5
# How often a wait for a battle event checks that there is still a battle to wait for.
ENTRE_COMPROBACIONES = 5.0
# Past this, a message is drawn with its names as they are stored.
ESPERA_DE_ROTULOS = 2.0

_SINONIMOS = {"?": "ayuda", "help": "ayuda", "exit": "salir", "quit": "salir"}
_ORDEN_DE_LA_FASE = {"equipo": "elegir", "relevo": "cambiar"}
_PARA_ENTRAR = ("unirse_sala", "aceptar")
# Commands that leave a position on show, with its letters.
_DE_CONSULTA = frozenset(
    {"ayuda", "estado", "movimientos", "resolver", "tipos", "variantes", "ver"}
)
# Events that change nothing of what `estado` reports.
_INOCUOS = frozenset({"turno", "reloj", "mensaje", "ausente", "regreso"})


class Controlador:
    """Use it with `async with`, which draws events for as long as it lasts."""

    def __init__(self, cliente: Cliente, pantalla: Pantalla, contexto: Contexto) -> None:
        self.cliente = cliente
        self.pantalla = pantalla
        self.contexto = contexto
        self.ordenes = Ordenes()
        # The client's patience ran out.
        self.sin_servidor = False
        # Called after each sign-in, when the client has learned of the other nodes.
        self.al_entrar: Callable[[], None] = lambda: None
        # Called when a battle takes the place of a position that was waiting for an answer.
        self.al_interrumpir: Callable[[], None] = lambda: None
        # Held from a request until its reply is drawn, so that the events it causes follow it.
        self._vez = asyncio.Condition()
        self._oyente: asyncio.Task[None] | None = None
        self._consultas: dict[str, tuple[float, Datos]] = {}
        self._rotulador = Rotulador(self._pedir_rotulos)
        # What has changed since the prompt was last brought up to date.
        self._temas: set[str] = set()
        self._puesta_al_dia: asyncio.Task[None] | None = None
        # The search or the watch to ask for again if a lost connection ends it.
        self._en_espera = ""
        # Whether `contexto.hoy` is outdated, and the alarm for midnight or the next deadline.
        self._otro_hoy = False
        self._alarma: asyncio.TimerHandle | None = None

    async def __aenter__(self) -> Self:
        self.contexto.servidor = self.cliente.url
        self.ordenes = Ordenes(pintores.sanear((await self.cliente.llamar(AYUDA))["ordenes"]))
        self._oyente = asyncio.create_task(self._escuchar())
        return self

    async def __aexit__(self, *_: object) -> None:
        """Hang up, and draw the events that had already come."""
        self.pantalla.prisa.set()
        await self.cliente.cerrar()
        if self._oyente is not None:
            await self._oyente
        if self._puesta_al_dia is not None:
            await self._puesta_al_dia
        if self._alarma is not None:
            self._alarma.cancel()

    def expandir(self, linea: str) -> str:
        """The line to send: shortcuts spelled out. A terminal asks for pages, and for questions."""
        linea = linea.strip()
        plegada = plegar(linea)
        vista = self.contexto.marcador.vista
        if vista and (plegada in ATAJOS or TRES_NUMEROS.fullmatch(plegada)):
            return f"{_ORDEN_DE_LA_FASE.get(vista['fase'], 'ataque')} {plegada}"
        if plegada in self.contexto.respuestas:
            return self.contexto.respuestas[plegada]
        if plegada in ATAJOS:
            return f"{self.contexto.atajo} {plegada}"
        if plegada == "mas" and self.contexto.continuacion:
            return self.contexto.continuacion
        if plegada in ("si", "s") and self.contexto.por_confirmar:
            return self.contexto.por_confirmar
        if self.contexto.interactivo and (hallada := self.ordenes.buscar(linea)):
            if hallada[0]["paginado"] and "pagina" not in plegada:
                return f"{linea} pagina=1"
            if "preguntar" in hallada[0]["opciones"] and not re.search(r"preguntar ?=", plegada):
                return f"{linea} preguntar=si"
        return _SINONIMOS.get(plegada, linea)

    async def ejecutar(self, linea: str, turno: int | None = None) -> Respuesta:
        """Run a line. A battle action counts for `turno` alone: by default, the one last drawn."""
        linea = self.expandir(linea)
        preguntado, self.contexto.por_confirmar = self.contexto.por_confirmar, ""
        if preguntado and plegar(linea) in ("no", "n"):
            self.pantalla.poner("Todo queda como estaba.")
            return Respuesta(True)
        if motivo := self._fuera_de_lugar(linea):
            self._lamentar(motivo)
            return Respuesta(False, mensaje=motivo)
        accion = self.ordenes.es_accion(linea)
        try:
            await self._reabrir()
        except ErrorDeJuego as error:
            self._lamentar(error.mensaje)
            return Respuesta(False, error=error.codigo, mensaje=error.mensaje)
        async with self._vez:
            turno = (turno or self.contexto.marcador.turno) if accion else None
            respuesta = await self._pedir(self._con_lo_que_vio(linea), turno)
            if not respuesta.ok:
                self._lamentar(respuesta.mensaje)
                if respuesta.error == "precio_cambiado" and plegar(linea).startswith("comprar"):
                    await self._mostrar_la_tienda()
                return respuesta
            datos = await self._rotular(respuesta)
            self._anotar(linea, respuesta)
            dibujo = pintores.pintar_respuesta(respuesta.orden, datos, self.contexto)
            # The terminal and the pipe each show the advice in their own place.
            dibujo = [pieza for pieza in dibujo if pieza != consejo(self.contexto.consejo)]
            self.contexto.linea = ""
            if respuesta.de(CONECTAR, REANUDAR):
                await self._pedir_novedades()
            if not accion:
                await self._refrescar()
            await self.pantalla.mostrar(dibujo)
            if respuesta.de(CONECTAR, REANUDAR):
                await self._recuperar_la_charla()
            if not accion:
                await self._repasar_el_dia()
        return respuesta

    def _fuera_de_lugar(self, linea: str) -> str:
        """Why a battle's line is not sent from a problem, or a problem's letter from elsewhere."""
        respuestas, letra = self.contexto.respuestas, plegar(linea) in tuple(LETRAS)
        if respuestas and (letra or self.ordenes.es_accion(linea) or plegar(linea) == "rendirse"):
            return f"Aquí se responde con una letra: {enumerar(respuestas, 'o')}."
        if letra and self.contexto.marcador.vista:
            return "Estás en una batalla de verdad, y aquí se elige con números."
        return "No hay ningún problema a la vista. Pide uno con: problema" if letra else ""

    def _con_lo_que_vio(self, linea: str) -> str:
        """Add the price or the variant that the player was shown, so that any other is refused."""
        orden, resto = self.ordenes.buscar(linea) or (None, "")
        if orden is None or "=" in resto:
            return linea
        hechos = self.contexto.situacion
        if orden["nombre"] == COMPRAR_SOBRE.nombre:
            precio = self.contexto.precios.get(identificador(resto))
            return linea if precio is None else f"{linea} precio={precio}"
        if orden["nombre"] not in _PARA_ENTRAR:
            return linea
        # A room's variant never changes, and this console plays them all.
        variante = CUALQUIERA
        if orden["nombre"] == "aceptar" and "variante_de_retos" in hechos:
            retos = hechos["variante_de_retos"]
            variante = retos.get(plegar(resto) or next(iter(retos), ""), CUALQUIERA)
        return f"{linea} variante={variante}"

    async def _mostrar_la_tienda(self) -> None:
        """After a purchase was refused for its price. Typing it again agrees to the new one."""
        if tienda := await self._leer(TIENDA):
            await self.pantalla.mostrar(
                pintores.pintar_respuesta(TIENDA.nombre, tienda, self.contexto)
            )

    async def _recuperar_la_charla(self) -> None:
        """Draw what was said while this console was away."""
        if self.contexto.donde not in ("sala", "batalla"):
            return
        if not (charla := await self._leer(CHARLA)):
            return
        vistas = self.contexto.charla.copy()
        for linea in (await self._rotulador.rotular(charla))["mensajes"]:
            vistas[linea["de"], linea["texto"]] -= 1
            if vistas[linea["de"], linea["texto"]] < 0:
                self.pantalla.poner(dicho(linea["de"], linea["texto"], self.contexto))

    async def _repasar_el_dia(self) -> None:
        """Draw what there is for today on signing in, and then what changes. A battle defers it."""
        contexto, antes = self.contexto, self.contexto.hoy
        if not contexto.usuario or contexto.donde == "batalla":
            return
        # A pipe gets no news, so it looks again for as long as a task is open.
        vigila = antes and not contexto.interactivo and tareas.por_hacer(antes)
        if antes and not (self._otro_hoy or vigila):
            return
        self._otro_hoy = False
        if not (hoy := await self._leer(HOY)):
            return
        contexto.hoy = hoy
        for pieza in tareas.cambios(antes, hoy, contexto):
            self.pantalla.poner(pieza)
        if self._alarma is not None:
            self._alarma.cancel()
        if contexto.interactivo:
            bucle = asyncio.get_running_loop()
            self._alarma = bucle.call_later(hoy["cambia_en"], self._anotar_novedad, ["cuenta"])

    async def esperar_efecto(self, respuesta: Respuesta) -> None:
        """Wait until what a reply set going is drawn: a turn, a battle's start or an analysis."""
        id = respuesta.datos.get("id_batalla")
        if id is None or respuesta.orden in ("estado", "repeticion"):
            return

        def dibujado() -> bool:
            marcador = self.contexto.marcador
            if respuesta.orden == "analizar":
                return "analizando" not in self.contexto.memoria or marcador.vista is not None
            if not self.contexto.usuario or marcador.terminada == id:
                return True
            if respuesta.orden == "espectar":
                return "espectador" in self.contexto.memoria
            if marcador.id_batalla != id or respuesta.orden == "rendirse":
                return False
            if not self.ordenes.es_accion(respuesta.orden):
                return True
            # A turn that is the rival's alone would refuse a script's next line.
            decide = marcador.vista is not None and marcador.vista["acciones"] != []
            return marcador.turno != respuesta.datos["turno"] and decide

        async with self._vez:
            terminada = False
            while not dibujado() and not terminada:
                terminada = self.contexto.donde == "libre" and respuesta.orden != "analizar"
                try:
                    async with asyncio.timeout(ENTRE_COMPROBACIONES):
                        await self._vez.wait_for(dibujado)
                except TimeoutError:
                    await self._refrescar()

    async def consultar(self, linea: str) -> Datos:
        """The `datos` of a command that only reads, unseen and maybe cached. Empty if it fails."""
        momento, datos = self._consultas.get(linea, (0.0, {}))
        if not datos or time.monotonic() - momento > VIDA_DE_UNA_CONSULTA:
            datos = pintores.sanear((await self._pedir(linea)).datos)
            self._consultas[linea] = time.monotonic(), datos
        return datos

    async def _pedir(self, linea: str, turno: int | None = None) -> Respuesta:
        if identificador(linea) == "mas":
            return Respuesta(False, mensaje="No hay más páginas. Pide una lista, como: inventario")
        try:
            return await self.cliente.pedir(linea, turno=turno)
        except ErrorDeJuego as error:
            return Respuesta(False, error=error.codigo, mensaje=error.mensaje)

    async def _reabrir(self) -> None:
        """After being displaced the client stays closed, until the player types again."""
        if self.cliente.abierto or self._oyente is None:
            return
        await self._oyente
        await self.cliente.abrir()
        self._oyente = asyncio.create_task(self._escuchar())

    async def _rotular(self, respuesta: Respuesta) -> Mensaje:
        if respuesta.de(CONECTAR, REANUDAR):
            self._rotulador.olvidar()
        elif respuesta.de(CREAR_EQUIPO):
            self._rotulador.olvidar("equipos")
        elif rotulos := respuesta.de(ROTULOS):
            return rotulos
        return await self._rotulador.rotular(respuesta.datos, respuesta.orden)

    async def _pedir_rotulos(self, usuarios: list[str]) -> Rotulos | None:
        with suppress(TimeoutError):
            async with asyncio.timeout(ESPERA_DE_ROTULOS):
                return await self._leer(ROTULOS, ",".join(usuarios))
        return None

    def _lamentar(self, mensaje: str) -> None:
        self.pantalla.poner(Text.assemble(("✗ ", f"bold {MAL}"), pintores.sanear(mensaje)))

    def _anotar(self, linea: str, respuesta: Respuesta) -> None:
        contexto = self.contexto
        if bienvenida := respuesta.de(CONECTAR, REANUDAR):
            self._cambiar_de_entrenador(
                pintores.sanear(self._rotulador.usuario(bienvenida["usuario"]))
            )
            self.al_entrar()
        elif respuesta.orden in ("desconectar", "salir"):
            if contexto.marcador.vista:
                self.pantalla.poner(aviso("Dejas una batalla: vuelve en 15 s o la perderás."))
            self._cambiar_de_entrenador("")
        elif respuesta.orden in ("buscar_batalla", "espectar"):
            self._en_espera = linea
        contexto.servidor = self.cliente.url
        contexto.linea = self.ordenes.eco(linea) if self.ordenes.es_publica(linea) else ""
        contexto.consejo = ""
        if respuesta.orden not in _DE_CONSULTA:
            contexto.respuestas = {}
        if respuesta.orden != "ver":  # Looking at one row should not lose the place in the list.
            contexto.continuacion = ""

    def _cambiar_de_entrenador(self, usuario: str) -> None:
        contexto = self.contexto
        contexto.usuario, contexto.situacion, contexto.memoria = usuario, Vacio(), {}
        contexto.marcador, contexto.por_confirmar = Marcador(contexto.marcador.reloj), ""
        contexto.charla.clear()
        contexto.hoy = None
        contexto.respuestas = {}

    async def _pedir_novedades(self) -> None:
        """A pipe has no prompt to keep true between two lines."""
        if self.contexto.interactivo and self.contexto.usuario:
            await self._leer(NOVEDADES)

    def _anotar_novedad(self, temas: list[str]) -> None:
        """In a task of its own, so that news neither cuts an animation nor holds up an event."""
        self._temas.update({"cuenta", "catalogo", "tienda"}.intersection(temas))
        self._consultas.clear()
        if self._puesta_al_dia is None or self._puesta_al_dia.done():
            self._puesta_al_dia = asyncio.create_task(self._ponerse_al_dia())

    async def _ponerse_al_dia(self) -> None:
        while self._temas:
            async with self._vez:
                temas, self._temas = self._temas, set()
                if "catalogo" in temas:
                    self._rotulador.olvidar("especies", "movimientos")
                if "tienda" in temas:
                    self._rotulador.olvidar("sobres")
                await self._refrescar()
                self._otro_hoy |= "cuenta" in temas
                await self._repasar_el_dia()

    async def _refrescar(self) -> None:
        self._consultas.clear()
        if not self.contexto.usuario:
            return
        contexto, hechos = self.contexto, await self._leer(ESTADO)
        if hechos and hechos["sala"] and not (hechos["equipo"] and hechos["equipo"]["completo"]):
            perfil = await self._leer(PERFIL)
            mejores = perfil["inventario"]["mejores"] if perfil else []
            contexto.mejores = [pokemon["especie"] for pokemon in mejores]
        contexto.situacion = await self._rotulador.rotular(hechos or Vacio())
        if hechos and "elegido" in hechos and hechos["turno"] == contexto.marcador.turno:
            contexto.marcador.elegido = hechos["elegido"]

    async def _leer(self, firma: Firma[M], argumentos: str = "") -> M | None:
        """The reply to a command that only reads, unseen. None if it fails."""
        return pintores.sanear((await self._pedir(f"{firma.nombre} {argumentos}")).de(firma))

    async def _escuchar(self) -> None:
        try:
            async for evento in self.cliente.eventos():
                if evento["evento"] == "novedad":
                    self._anotar_novedad(evento["temas"])
                    continue
                # A clock may be running behind a replay, or an answer that is about to be played.
                if self.pantalla.animando or (self.contexto.respuestas and self._vez.locked()):
                    self.pantalla.prisa.set()
                async with self._vez:
                    await self._atender(evento)
                    self._vez.notify_all()
        except ErrorDeJuego as error:
            self.sin_servidor = True
            self._lamentar(error.mensaje)
        async with self._vez:
            self._cambiar_de_entrenador("")
            self._vez.notify_all()

    async def _atender(self, evento: Evento) -> None:
        nombre = evento["evento"]
        if nombre == "inicio":
            self.contexto.consejo = ""
            self.pantalla.prisa.clear()
        self.contexto.servidor = self.cliente.url
        dibujo = pintores.pintar_evento(await self._rotulador.rotular(evento), self.contexto)
        if self.contexto.marcador.vista and self.contexto.respuestas:
            self.contexto.respuestas = {}
            self.al_interrumpir()
        await self.pantalla.mostrar(dibujo)
        antes = self.contexto.donde
        if nombre in ("desplazado", "sin_sesion"):
            self._cambiar_de_entrenador("")
        if nombre == "reconectado":
            self._rotulador.olvidar("especies", "movimientos", "sobres")
            await self._pedir_novedades()
        if nombre not in _INOCUOS:
            await self._refrescar()
        if nombre == "reconectado":
            await self._recuperar_la_charla()
        if nombre in ("reconectado", "fin"):
            self._otro_hoy |= nombre == "reconectado"
            await self._repasar_el_dia()
        libre = self.contexto.donde == "libre"
        if nombre == "reconectado" and antes in ("buscando", "espectando") and libre:
            await self._pedir(self._en_espera)
            await self._refrescar()
