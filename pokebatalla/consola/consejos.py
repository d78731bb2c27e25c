"""The next step, for someone who has read nothing. Commands go between backticks."""

from nucleo.mensajes.batalla import Vista
from nucleo.mensajes.general import Situacion
from nucleo.mensajes.salas import DatosDeSala
from nucleo.nombres import enumerar
from pokebatalla.consola.contexto import Contexto
from pokebatalla.consola.ordenes import LETRAS
from pokebatalla.consola.piezas import cuenta

POR_EQUIPO = 3


def siguiente_paso(contexto: Contexto) -> str:
    if not contexto.usuario:
        return "Entra, o crea tu cuenta, con `conectar <usuario> <clave>`"
    if contexto.por_confirmar:
        return "Responde `si` o `no`"
    if vista := contexto.marcador.vista:
        if contexto.marcador.parado == "pausa":
            return "El torneo está en pausa. Para dejarlo, y con él la batalla: `salir_torneo`"
        if contexto.marcador.elegido:
            return f"Esperando a {vista['rival']['usuario']}… Puedes hablarle con `decir <texto>`"
        return _en_la_batalla(vista)
    hechos = contexto.situacion
    if "retos" in hechos and (retos := hechos["retos"]):
        return f"{retos[0]} te reta: `aceptar {retos[0]}` o `rechazar {retos[0]}`"
    if contexto.respuestas and not contexto.consejo:
        return _ante_un_ensayo(contexto.respuestas)
    if contexto.consejo or "situacion" not in hechos:
        return contexto.consejo
    match hechos["situacion"]:
        case "batalla":
            return ""
        case "buscando":
            return "Buscando rival… Para dejarlo: `cancelar`"
        case "espectando":
            return "Estás mirando una batalla. Para dejarlo: `cancelar`"
        case "sala" if hechos["sala"] and (hechos["pokemon"] >= POR_EQUIPO or _listo(hechos)):
            return _en_la_sala(hechos, hechos["sala"], contexto.mejores)
    if hechos["sobres"]:
        return f"Tienes {cuenta(hechos['sobres'], 'sobre')} sin abrir: `abrir_sobre ultimo`"
    if hechos["pokemon"] < POR_EQUIPO:
        return "Necesitas tres Pokémon para combatir. Consigue un sobre en la `tienda`"
    if hechos["intercambios"]:
        return f"Tienes {cuenta(hechos['intercambios'], 'oferta')} por responder: `intercambios`"
    tareas = contexto.hoy["tareas"] if contexto.hoy else []
    if pendientes := [tarea for tarea in tareas if tarea["estado"] == "pendiente"]:
        primera = next((tarea["orden"] for tarea in pendientes if tarea["orden"]), None)
        empezar = f". Empieza con `{primera}`" if primera else ""
        return f"Tienes {cuenta(len(pendientes), 'tarea')}: `tareas`{empezar}"
    return "Combate contra un bot: `practicar`. Con alguien: `buscar_batalla` o `crear_sala`"


def _ante_un_ensayo(respuestas: dict[str, str]) -> str:
    letras = [f"`{letra}`" for letra, linea in respuestas.items() if not linea.endswith(" pasar")]
    pasar = f". Para pasar el turno: `{LETRAS[-1]}`" * (LETRAS[-1] in respuestas)
    return f"Escribe la letra de tu jugada: {enumerar(letras, 'o')}{pasar}"


def _en_la_batalla(vista: Vista) -> str:
    fase = vista["fase"]
    if fase == "equipo":
        return "Elige tres, en secreto. El primero sale al campo. Por ejemplo: `elegir 1,2,3`"
    if fase != "relevo":
        return "Elige: `ataque 1` (o solo el número), `cambiar <pokemon>`, `pasar` o `rendirse`"
    if not vista["acciones"]:
        return f"{vista['rival']['usuario']} está eligiendo quién entra…"
    sano = next(n for n, p in enumerate(vista["propio"]["equipo"], 1) if p["salud_actual"])
    return f"Elige quién entra, por su nombre o su número: `cambiar {sano}` (o solo el número)"


def _listo(hechos: Situacion) -> bool:
    """In a room that lends the Pokémon, a trainer is ready with none."""
    jugadores = hechos["sala"]["jugadores"] if hechos["sala"] else []
    return any(j["usuario"] == hechos["usuario"] and j["listo"] for j in jugadores)


def _en_la_sala(hechos: Situacion, sala: DatosDeSala, mejores: list[str]) -> str:
    equipo = hechos["equipo"]
    if not _listo(hechos):
        enteros = [e for e in hechos["equipos"] if not equipo or e != equipo["nombre"]]
        if enteros:
            return f"Carga tu equipo: `usar_equipo {enteros[0]}`"
        return f"Elige tu equipo: `seleccionar_equipo {','.join(mejores) or '<p1,p2,p3>'}`"
    rival = next((j for j in sala["jugadores"] if j["usuario"] != hechos["usuario"]), None)
    if rival is None:
        return (
            f"Dile a tu rival que escriba `unirse_sala {sala['id_sala']}`. Para irte: `salir_sala`"
        )
    if not rival["presente"]:
        return f"{rival['usuario']} está sin conexión. Espera a que vuelva, o vete: `salir_sala`"
    if not rival["listo"]:
        return f"Falta que {rival['usuario']} elija su equipo. Puedes hablarle con `decir <texto>`"
    return f"¡Todo listo! Empieza con `iniciar_batalla {sala['id_sala']}`"
