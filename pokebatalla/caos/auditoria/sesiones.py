"""No fault reached a player as more than a pause. A bot that lets time run says so first."""

from collections.abc import Iterator

from pokebatalla.caos.auditoria.evidencia import Evidencia

_REPETIBLES = {"base_no_disponible", "batalla_no_responde", "batalla_en_pausa"}
# The refusals that bots earn: by racing each other, or by asking while the rival reconnects.
_RECHAZOS = {
    "ataque": {"sin_batalla"},
    "cambiar": {"sin_batalla"},
    "elegir": {"sin_batalla"},
    "pasar": {"sin_batalla"},
    "rendirse": {"sin_batalla"},
    "comprar_sobre": {"saldo_insuficiente"},
    "liberar": {"pokemon_desconocido", "pocos_pokemon"},
    "aceptar": {"intercambio_caducado", "intercambio_cerrado", "rival_ausente", "sin_reto"},
    "rechazar": {"intercambio_cerrado"},
    "retar": {"rival_ausente"},
    "cancelar": {"nada_que_cancelar"},
    "unirse_sala": {"sala_desconocida"},
    "iniciar_batalla": {"en_batalla", "rival_ausente", "falta_rival", "sin_sala"},
    "salir_sala": {"sin_sala"},
    "salir_torneo": {"sin_torneo"},
}


def sin_castigos(evidencia: Evidencia) -> Iterator[str]:
    # A tournament that is ended while a fault has it paused ends its battles.
    cortadas = {c["batalla_id"] for c in evidencia.base.cruces if c["motivo"] == "interrumpido"}
    for partida in evidencia.partidas.values():
        plantado, desde = evidencia.testimonios.plantones.get(partida.id, ("", 0))
        resultado = partida.resultado or {"motivo": None}
        match motivo := resultado["motivo"]:
            case "abandono":
                merecido = bool(plantado) and plantado != resultado["ganador"]
            case "tiempo":
                merecido = partida.llego_al_limite or partida.id in cortadas
            case "nula":
                empate = partida.llego_al_limite and len(partida.mas_sanos) == 2
                merecido = partida.acabada or empate or partida.id in cortadas
            case _:
                merecido = True
        if not merecido:
            yield f"La batalla {partida.id} terminó como {motivo}."
        for puesto, letra in enumerate(partida.jugadas):
            adrede = partida.jugadores[puesto % 2] == plantado and puesto // 2 + 1 >= desde
            if letra == "t" and not adrede:
                yield (
                    f"Batalla {partida.id}: a {partida.jugadores[puesto % 2]} se le agotó el "
                    f"turno {puesto // 2 + 1}, de {partida.tiempo_turno} s."
                )


def finales(evidencia: Evidencia) -> Iterator[str]:
    for partida in evidencia.partidas.values():
        if not (resultado := partida.resultado):
            continue
        for usuario in partida.personas:
            vistas = evidencia.testimonios.vistas.get((partida.id, usuario), [])
            recibidos = {
                (fin["ganador"] or "", fin["motivo"], fin["turnos"], fin["recompensa"]["monedas"])
                for vista in vistas
                if (fin := vista.fin)
            }
            debido = (
                *(resultado[campo] for campo in ("ganador", "motivo", "turnos")),
                partida.monedas(usuario),
            )
            if not recibidos:
                yield f"{usuario} no recibió el fin de la batalla {partida.id}."
            elif recibidos != {debido}:
                yield f"Batalla {partida.id}: {usuario} recibió {recibidos}, y consta {debido}."


def sin_errores(evidencia: Evidencia) -> Iterator[str]:
    yield from evidencia.testimonios.incidentes
    for r in evidencia.testimonios.respuestas:
        if r.error and r.error not in _REPETIBLES and r.error not in _RECHAZOS.get(r.verbo, ()):
            yield f"{r.usuario} recibió {r.error} tras «{r.orden}», a los {r.t} s."
    registro = (evidencia.carpeta / "servidor.log").read_text("utf-8", "replace")
    for traza in registro.split("Traceback (most recent call last):\n")[1:]:
        causa = next((linea for linea in traza.splitlines() if not linea.startswith(" ")), "")
        yield f"Una excepción en servidor.log: {causa}"
    if perdidas := registro.count("Task was destroyed"):
        yield f"Tareas que un nodo dejó colgadas, según servidor.log: {perdidas}"
