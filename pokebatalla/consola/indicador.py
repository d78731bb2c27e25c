"""The prompt: one line of advice over the line being typed, with the turn's countdown."""

from rich.text import Text

from pokebatalla.consola.consejos import siguiente_paso
from pokebatalla.consola.contexto import Contexto
from pokebatalla.consola.marcador import minutos
from pokebatalla.consola.ordenes import Ordenes
from pokebatalla.consola.piezas import AVISO, MAL, TENUE, barra, consejo, cuenta

SEGUNDOS_DE_APURO = 5


def linea_de_ayuda(contexto: Contexto, ordenes: Ordenes, escrito: str) -> Text:
    """The usage of the command being typed, unless the advice is about that very command."""
    paso = siguiente_paso(contexto)
    if escrito[-1:] and (hallada := ordenes.buscar(escrito)):
        orden = hallada[0]
        empezada = bool(hallada[1]) or escrito.endswith(" ")
        if empezada and orden["uso"] != orden["nombre"] and f"`{orden['nombre']}" not in paso:
            return Text(f"  {orden['uso']}", TENUE)
    return consejo(paso) if paso else Text()


def etiqueta(contexto: Contexto) -> Text:
    marcador = contexto.marcador
    partes = [Text(contexto.usuario or "pokebatalla", "bold")]
    if marcador.vista:
        estilo = TENUE if marcador.elegido else "cyan"
        if not marcador.elegido and marcador.segundos <= SEGUNDOS_DE_APURO:
            estilo = f"bold {MAL}"
        cifras = len(f"{marcador.tiempo_turno:.0f}")
        partes.append(
            Text.assemble(
                f"turno {marcador.turno} ",
                barra(marcador.segundos, marcador.tiempo_turno, 10, estilo),
                (f" {marcador.segundos:{cifras}d} s", estilo),
            )
        )
        if restante := marcador.restante:
            limite, propio, rival = (minutos(restante[c]) for c in ("limite", "propio", "rival"))
            banco = f"rival {rival}" if marcador.elegido else f"reserva {propio}"
            partes.append(Text(f"{limite} · {banco}", TENUE))
        if marcador.parado == "pausa":
            partes.append(Text("en pausa", AVISO))
        if "intercambios" in contexto.situacion and (ofertas := contexto.situacion["intercambios"]):
            partes.append(Text(cuenta(ofertas, "oferta"), TENUE))
    elif "monedas" in contexto.situacion:
        partes.append(Text(cuenta(contexto.situacion["monedas"], "moneda"), AVISO))
    return Text(" · ").join(partes) + Text(" >", "bold")
