from collections.abc import Sequence
from typing import cast

from academia import posicion
from academia.dia import hoy
from academia.problemas import coleccion
from academia.problemas.explicacion import explicar
from academia.problemas.progreso import Progreso
from academia.problemas.temario import ENUNCIADO, LECCIONES, TEMAS
from academia.repaso import reintento
from batallas.motor.estado import Accion
from entrenadores import rotulos
from nucleo.comandos import Sesion, comando
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.problemas import (
    APRENDER,
    PROBLEMA,
    RESOLVER,
    Leccion,
    Problema,
    Resolucion,
    ResumenDeLeccion,
    Temario,
)
from nucleo.nombres import citar, identificador, numero, una_de

GRUPO = "Aprender"
_RIVAL = "bot:rival"


@comando(
    "aprender [leccion]",
    responde=APRENDER,
    ayuda="Muestra las lecciones y cuánto llevas, o abre una.",
    grupo=GRUPO,
    ejemplo="aprender tipos",
    completa=("leccion",),
    resto=True,
    lectura=True,
)
def aprender(sesion: Sesion, leccion: str | None = None) -> Temario | Leccion:
    progreso = Progreso(sesion.entrenador_id, hoy())
    if leccion is not None:
        return _leccion(progreso, _leer_leccion(leccion))
    por_tema = {tema: [p for p in coleccion.sueltos() if p.tema == tema] for tema in TEMAS}
    return {
        "lecciones": [_resumen(progreso, clave) for clave in LECCIONES],
        "temas": [
            {
                "tema": tema,
                "titulo": TEMAS[tema],
                "resueltos": progreso.cuantos(suyos),
                "total": len(suyos),
            }
            for tema, suyos in por_tema.items()
        ],
        "del_dia": progreso.marca(progreso.del_dia),
        "premio": progreso.premio(progreso.del_dia),
    }


@comando(
    "problema [id] [tema=]",
    responde=PROBLEMA,
    ayuda="Te pone el problema del día, y después otros que no has intentado.",
    grupo=GRUPO,
    ejemplo="problema tema=prioridad",
    lectura=True,
)
def ver_problema(sesion: Sesion, id: str | None = None, *, tema: str | None = None) -> Problema:
    if id is not None and tema is not None:
        raise ErrorDeJuego("argumentos_invalidos", "Pide un problema o un tema, no los dos.")
    if id is not None and (momento := reintento.buscar(sesion.entrenador_id, id)):
        return momento.plantear()
    progreso = Progreso(sesion.entrenador_id, hoy())
    if id is None:
        problema = progreso.siguiente(None if tema is None else una_de("tema", tema, TEMAS))
    else:
        problema = progreso.del_dia if identificador(id) == "hoy" else _leer_problema(id)
    leccion, estado = problema.leccion, problema.estado
    return {
        **progreso.marca(problema),
        "tema": problema.tema,
        "titulo": LECCIONES[leccion].titulo if leccion else TEMAS[problema.tema],
        "enunciado": ENUNCIADO,
        "del_dia": problema == progreso.del_dia,
        "premio": progreso.premio(problema),
        "leccion": leccion,
        "puesto": coleccion.de_la_leccion(leccion).index(problema) + 1 if leccion else None,
        "vista": posicion.presentador(estado, (sesion.usuario, _RIVAL)).vista(estado, 0),
    }


@comando(
    "resolver <id> <accion>",
    responde=RESOLVER,
    ayuda="Responde a un problema con una jugada, y mira qué pasa.",
    grupo=GRUPO,
    ejemplo="resolver 1 ataque 2",
    resto=True,
)
def resolver(sesion: Sesion, id: str, accion: str) -> Resolucion:
    if momento := reintento.buscar(sesion.entrenador_id, id):
        return momento.resolver(accion)
    problema = _leer_problema(id)
    leccion, estado = problema.leccion, problema.estado
    jugada = cast(Accion, posicion.leer_jugada(estado, 0, accion))
    correcto = jugada is problema.respuesta
    afectados: Sequence[coleccion.Problema] = (
        coleccion.de_la_leccion(leccion) if leccion else [problema]
    )
    progreso = Progreso(sesion.entrenador_id, hoy(), afectados)
    monedas = progreso.anotar(problema, correcto)
    siguiente = progreso.pendiente(leccion, problema) if leccion else None
    presentador = posicion.presentador(estado, (sesion.usuario, _RIVAL))
    return {
        "id_problema": str(problema.id),
        "correcto": correcto,
        "jugada": presentador.linea(estado, 0, jugada),
        "solucion": presentador.linea(estado, 0, problema.respuesta),
        "explicacion": explicar(problema, jugada, rotulos.rotulador()),
        "monedas": monedas,
        "turnos": posicion.contar(presentador, 0, problema.jugar(jugada)),
        "leccion": leccion,
        "siguiente": str(siguiente.id) if siguiente else None,
    }


def _leer_problema(texto: str) -> coleccion.Problema:
    problema = coleccion.todos().get(numero(texto) or 0)
    if problema is None:
        raise ErrorDeJuego(
            "problema_desconocido",
            f"No existe el problema {citar(texto)}. Para ver uno con su número escribe: problema",
            404,
        )
    return problema


def _leer_leccion(texto: str) -> str:
    """By its key, its title or its place from 1."""
    buscada = identificador(texto)
    for puesto, (clave, leccion) in enumerate(LECCIONES.items(), 1):
        if buscada in (str(puesto), identificador(leccion.titulo)):
            return clave
    return una_de("lección", texto, LECCIONES)


def _resumen(progreso: Progreso, clave: str) -> ResumenDeLeccion:
    suyos = coleccion.de_la_leccion(clave)
    return {
        "leccion": clave,
        "titulo": LECCIONES[clave].titulo,
        "resueltos": progreso.cuantos(suyos),
        "total": len(suyos),
    }


def _leccion(progreso: Progreso, clave: str) -> Leccion:
    despues = list(LECCIONES)[list(LECCIONES).index(clave) + 1 :]
    return {
        **_resumen(progreso, clave),
        "idea": LECCIONES[clave].idea,
        "problemas": [progreso.marca(problema) for problema in coleccion.de_la_leccion(clave)],
        "siguiente": despues[0] if despues else None,
    }
