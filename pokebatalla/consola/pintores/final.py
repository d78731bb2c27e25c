"""The end of the player's battle: the result, the rewards and the evolutions."""

from itertools import pairwise

from rich.text import Text

from entrenadores.reglas import NIVEL_MAXIMO
from nucleo.mensajes.batalla import EventoFin, ProgresoDePokemon, Recompensa
from pokebatalla.consola import relato
from pokebatalla.consola.figuras import monedas, nombre
from pokebatalla.consola.piezas import AVISO, BIEN, MAL, TENUE, Pausa, enlace, marco
from pokebatalla.consola.pintores import Contexto, Dibujo, pintor_de_evento


@pintor_de_evento(EventoFin)
def fin(evento: EventoFin, contexto: Contexto) -> Dibujo:
    contexto.marcador.terminar(evento["id_batalla"])
    yield from relato.sucesos(evento["sucesos"], contexto.usuario)
    if evento["ganador"] is None:
        rotulo, estilo = "Sin ganador", AVISO
    elif evento["ganador"] == contexto.usuario:
        rotulo, estilo = "¡Victoria!", BIEN
    else:
        rotulo, estilo = "Derrota", MAL
    recompensa = evento["recompensa"] if evento["ganador"] else None
    yield marco(
        f"{rotulo} · Fin de la batalla {evento['id_batalla']}",
        *relato.desenlace(evento),
        *(_recompensa(recompensa, evento) if recompensa else ()),
        estilo=estilo,
    )
    for pokemon in recompensa["pokemon"] if recompensa else ():
        yield from _evoluciones(pokemon)
    yield Text.assemble("Repetición: ", enlace(contexto.servidor, evento["enlace"]))
    contexto.consejo = (
        f"Otra: `revancha`. Por qué: `analizar`. Mírala: `repeticion {evento['id_batalla']}`. "
        "Compra: `tienda`"
    )
    if evento["proposito"] == "ruta":
        contexto.consejo = _en_la_ruta(evento, contexto)


def _en_la_ruta(evento: EventoFin, contexto: Contexto) -> str:
    if evento["ganador"] is None:
        return "No pierdes ninguna vida, y la etapa te espera: `ruta`"
    if evento["ganador"] == contexto.usuario:
        return "Mira cómo vas, y a quién puedes quedarte: `ruta`"
    return "Mira cuántas vidas te quedan: `ruta`"


def _recompensa(recompensa: Recompensa, evento: EventoFin) -> Dibujo:
    yield ""
    if aviso := recompensa["sin_premio"]:
        yield Text(aviso, AVISO)
        return
    if evento["proposito"] == "ruta":
        yield Text.assemble(monedas(recompensa["monedas"], "+"), f" (tienes {recompensa['saldo']})")
        return
    elo = recompensa["elo"]
    yield Text.assemble(
        monedas(recompensa["monedas"], "+") if recompensa["monedas"] else "Sin monedas",
        f" (tienes {recompensa['saldo']}) · ",
        (f"Elo {elo:+d}", BIEN if elo > 0 else MAL) if elo else "Elo sin cambios",
        f" ({recompensa['elo_nuevo']} en {evento['variante']})",
    )
    if not recompensa["xp"]:
        prestados = evento["variante"] == "espejo"
        causa = "los Pokémon prestados no la ganan" if prestados else "nadie llegó a hacer daño"
        yield Text(f"Sin XP: {causa}.", TENUE)
        return
    for pokemon in recompensa["pokemon"]:
        antes, ahora = pokemon["nivel_anterior"], pokemon["nivel"]
        yield Text.assemble(
            (f"#{pokemon['id']} ", TENUE),
            (nombre(pokemon["especie_anterior"]), "bold"),
            f" +{recompensa['xp']} XP" if antes < NIVEL_MAXIMO else "",
            (f" · ¡sube del nivel {antes} al {ahora}!", BIEN)
            if ahora > antes
            else f" · nivel {ahora}",
        )


def _evoluciones(pokemon: ProgresoDePokemon) -> Dibujo:
    for antes, despues in pairwise([pokemon["especie_anterior"], *pokemon["evoluciones"]]):
        yield Pausa(0.6)
        yield Text(f"¿Qué le pasa a {nombre(antes)}? Está brillando…", "italic")
        yield Pausa(1.2)
        anuncio = Text.assemble(
            ("★ ★ ★  ", AVISO),
            f"¡{nombre(antes)} evoluciona a ",
            (nombre(despues), "bold magenta"),
            "!",
            ("  ★ ★ ★", AVISO),
            justify="center",
        )
        yield marco("Evolución", anuncio, estilo="magenta")
