"""What Tab offers: commands, their options, and the player's own things."""

import re
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterable

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from nucleo.comandos import Datos
from nucleo.mensajes.general import OrdenDescrita
from nucleo.nombres import plegar
from pokebatalla.consola import pintores
from pokebatalla.consola.contexto import Contexto
from pokebatalla.consola.ordenes import Ordenes

Candidatas = list[tuple[str, str]]
# Arguments that list several things between commas, and the kind of each thing.
_LISTAS = {
    "lista_de_pokemon": "pokemon",
    "prestados": "prestados",
    "lista_de_ruta": "lista_de_ruta",
}
# Arguments that take a word of any of several kinds.
_UNIONES = {"ficha": ("pokemon", "cualquier_movimiento")}
_ULTIMA_PALABRA = re.compile(r"\S*\Z")
_ULTIMO_DE_LISTA = re.compile(r"[^\s,]*\Z")


class Completador(Completer):
    def __init__(
        self, ordenes: Ordenes, contexto: Contexto, consultar: Callable[[str], Awaitable[Datos]]
    ) -> None:
        self._ordenes = ordenes
        self._contexto = contexto
        self._consultar = consultar

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterable[Completion]:
        return ()  # prompt-toolkit's prompt uses the asynchronous one, which can ask the server.

    async def get_completions_async(
        self, document: Document, complete_event: CompleteEvent
    ) -> AsyncGenerator[Completion, None]:
        escrito, candidatas = await self.completar(document.text_before_cursor)
        for palabra, nota in candidatas:
            yield Completion(palabra, -len(escrito), display=palabra.strip(), display_meta=nota)

    async def completar(self, linea: str) -> tuple[str, Candidatas]:
        """The end of the line that is being completed, and each word that could replace it."""
        escrito = _final(_ULTIMA_PALABRA, linea)
        anteriores = linea.removesuffix(escrito).split()
        if not anteriores:
            return escrito, _que_empiezan(escrito, self._primeras_palabras())
        if len(anteriores) == 1 and (familia := self._ordenes.familia(anteriores[0])):
            segundas = [(_con_espacio(o).partition(" ")[2], o["ayuda"]) for o in familia]
            return escrito, _que_empiezan(escrito, segundas)
        hallada = self._ordenes.buscar(" ".join(anteriores))
        if hallada is None:
            return escrito, []
        orden, dichas = hallada[0], hallada[1].split()
        if orden["opciones"] and "=" in escrito:
            opcion, _, valor = escrito.partition("=")
            return valor, _que_empiezan(valor, await self._palabras(f"{plegar(opcion)}="))
        opciones = [
            (f"{opcion}=", "")
            for opcion in orden["opciones"]
            if not any(plegar(dicha).startswith(f"{opcion}=") for dicha in dichas)
        ]
        argumentos = [dicha for dicha in dichas if "=" not in dicha]
        trozo, candidatas = await self._argumento(orden, argumentos, escrito)
        if candidatas and not argumentos and orden["uso"].startswith(f"{orden['nombre']} <"):
            return trozo, candidatas  # What is required comes before the options.
        if trozo == escrito or not candidatas:
            return escrito, candidatas + _que_empiezan(escrito, opciones)
        return trozo, candidatas

    async def _argumento(
        self, orden: OrdenDescrita, dichos: list[str], escrito: str
    ) -> tuple[str, Candidatas]:
        clases = orden["completa"]
        if not clases:
            return escrito, []
        puesto = min(len(dichos), len(clases) - 1)
        # The last argument may be several words.
        entero = " ".join([*dichos[puesto:], escrito])
        if clases[puesto] in _LISTAS:
            ultimo = _final(_ULTIMO_DE_LISTA, entero)
            libres = await self._palabras(_LISTAS[clases[puesto]])
            for elegido in entero.removesuffix(ultimo).split(","):
                usada = next((par for par in libres if par[0] == plegar(elegido)), None)
                if usada is not None:
                    libres.remove(usada)
            return ultimo, _que_empiezan(ultimo, libres)
        if varias := _UNIONES.get(clases[puesto]):
            todas = [par for clase in varias for par in await self._palabras(clase)]
            return entero, _que_empiezan(entero, todas)
        if pintores.vocabulario(clases[puesto]) is None:
            # Not a kind that we know: literal choices, such as `tengo|faltan` or `[cancelar]`.
            literal = "|" in clases[puesto] or f"[{clases[puesto]}]" in orden["uso"]
            fijas = [(palabra, "") for palabra in clases[puesto].split("|") if literal]
            return entero, _que_empiezan(entero, fijas)
        dueno = dichos[0] if clases[puesto] == "pokemon_ajeno" and dichos else ""
        return entero, _que_empiezan(entero, await self._palabras(clases[puesto], dueno))

    def _primeras_palabras(self) -> Candidatas:
        return [
            (f"{orden['nombre'].split()[0]} ", orden["grupo"])
            if " " in orden["nombre"]
            else (_con_espacio(orden), orden["ayuda"])
            for orden in self._ordenes.todas.values()
        ]

    async def _palabras(self, clase: str, dueno: str = "") -> Candidatas:
        vocabulario = pintores.vocabulario(clase)
        if vocabulario is None:
            return []
        datos: Datos = {}
        if vocabulario.consulta:
            datos = await self._consultar(vocabulario.consulta + dueno)
            if not datos:
                return []
        palabras = vocabulario.proveedor(datos, self._contexto)
        return [(palabra, "") if isinstance(palabra, str) else palabra for palabra in palabras]


def _final(patron: re.Pattern[str], texto: str) -> str:
    hallado = patron.search(texto)
    return hallado[0] if hallado else ""


def _con_espacio(orden: OrdenDescrita) -> str:
    return f"{orden['nombre']}{' ' if orden['uso'] != orden['nombre'] else ''}"


def _que_empiezan(escrito: str, candidatas: Candidatas) -> Candidatas:
    """Each match once. Pokémon's ids only once `#` is typed, or they would double every menu."""
    buscado = plegar(escrito) + (" " if escrito.strip() and escrito.endswith(" ") else "")
    halladas: dict[str, str] = {}
    for palabra, nota in candidatas:
        if plegar(palabra).startswith(buscado):
            halladas.setdefault(palabra, nota)
    nombres = {palabra: nota for palabra, nota in halladas.items() if not palabra.startswith("#")}
    return list((nombres or halladas).items())
