"""Every reply and turn that a player received is the one that the database holds."""

from collections.abc import Iterator

from pokebatalla.caos.auditoria.arbitro import Partida
from pokebatalla.caos.auditoria.cotejo import cotejar
from pokebatalla.caos.auditoria.evidencia import Evidencia
from pokebatalla.caos.auditoria.testimonios import Datos, Vista


def respuestas(evidencia: Evidencia) -> Iterator[str]:
    """Both ways: an accepted choice is stored, and a stored choice was accepted."""
    testimonios, partidas = evidencia.testimonios, evidencia.partidas
    aceptadas = [
        (f"batalla {r.batalla}", f"turno {r.turno}", r.usuario, r.orden)
        for r in testimonios.exitos("ataque", "cambiar", "pasar", "elegir")
    ]
    guardadas = [
        (f"batalla {partida.id}", f"turno {turno}", usuario, eleccion)
        for partida in partidas.values()
        for lado, usuario in enumerate(partida.personas)
        for turno in range(1, len(partida.posiciones) + 1)
        if (eleccion := partida.eleccion(turno, lado))
    ]
    yield from cotejar(
        aceptadas, guardadas, "Elección aceptada que no consta", "Elección guardada sin aceptarse"
    )
    yield from cotejar(
        ((f"batalla {r.batalla}", r.usuario) for r in testimonios.exitos("rendirse")),
        (
            (f"batalla {partida.id}", usuario)
            for partida in partidas.values()
            if partida.resultado and partida.resultado["motivo"] == "rendicion"
            for usuario in partida.personas
            if usuario != partida.resultado["ganador"]
        ),
        "Rendición aceptada que no consta",
        "Rendición guardada sin aceptarse",
    )
    for r in testimonios.respuestas:
        id = r.datos.get("id_batalla")
        if id and (id not in partidas or r.usuario not in partidas[id].personas):
            yield f"A {r.usuario} se le habló de su batalla {id} tras «{r.orden}», y no consta."


def recibidos(evidencia: Evidencia) -> Iterator[str]:
    for (id, usuario), vistas in evidencia.testimonios.vistas.items():
        partida = evidencia.partidas.get(id)
        if partida is None or usuario not in partida.personas:
            yield f"{usuario} jugó la batalla {id}, que no consta."
            continue
        for vista in vistas:
            if not _consta(vista, partida, partida.jugadores.index(usuario)):
                que = "el fin" if vista.fin else f"el turno {vista.turno}"
                yield f"Batalla {id}: {usuario} vio {que} a los {vista.t} s, y no consta así."


def _consta(vista: Vista, partida: Partida, lado: int) -> bool:
    if vista.fin:
        ultimos = partida.posiciones[-1].sucesos if partida.vencedor else []
        return vista.fin["motivo"] == "nula" or _contienen(vista.sucesos, ultimos)
    return (
        vista.turno <= len(partida.posiciones)
        and vista.tablero == partida.tablero(vista.turno, lado)
        and _contienen(vista.sucesos, partida.posiciones[vista.turno - 1].sucesos)
    )


def _contienen(vistos: list[Datos], debidos: list[Datos]) -> bool:
    return len(vistos) == len(debidos) and all(
        debido.items() <= visto.items() for visto, debido in zip(vistos, debidos, strict=True)
    )


def coherentes(evidencia: Evidencia) -> Iterator[str]:
    """From the players' accounts alone, whatever the database says."""
    relatos: dict[tuple[int, int], list[Datos]] = {}
    for (id, usuario), vistas in evidencia.testimonios.vistas.items():
        anterior = vistas[0]
        for vista in vistas:
            cambia = vista.turno == anterior.turno and (
                (vista.tablero, vista.fin) != (anterior.tablero, anterior.fin)
            )
            if cambia or relatos.setdefault((id, vista.turno), vista.sucesos) != vista.sucesos:
                yield f"Batalla {id}: {usuario} vio otra versión del turno {vista.turno}."
            if vista.turno < anterior.turno:
                yield f"Batalla {id}: {usuario} volvió al turno {vista.turno} a los {vista.t} s."
            anterior = vista
