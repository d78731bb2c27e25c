"""Which writes are news, and to whom.

A row that points to a trainer is news to that trainer unless it is listed here, so a new table
needs no line. What one trainer sees of another's rows does need one.
"""

from django.apps import apps

from aulas.models import Tarea
from batallas.models import Puesto
from entrenadores import models as entrenadores
from entrenadores.models import Entrenador, Pokemon
from laberintos.models import Laberinto
from nucleo.bd.cambios import TODOS, anunciar
from sobres.models import TipoDeSobre
from torneos.models import Torneo

CUENTA, CATALOGO, TIENDA, TORNEOS = "cuenta", "catalogo", "tienda", "torneos"
# Each is an app, a model or a field.
CALLADOS = {
    # No screen shows them, or they change only together with a row that is news.
    *("admin", "entrenadores.Apunte", "entrenadores.Recibo", "entrenadores.Acceso"),
    *("batallas.Presencia", "batallas.FinPendiente", "batallas.SinDisputa"),
    *("aulas.Marca", "aulas.Integrante", "entrenadores.Hecho"),
    # It has an event of its own.
    "academia.EsperaDeAnalisis",
    # Every move writes them.
    *("laberintos.Partida", "duelos.Partida"),
    # The workshop's page has no socket, and asks.
    *("taller", "aulas.Entrega", "aulas.Participante"),
    # Nobody may learn that they were blocked or reported, or that someone they blocked has spoken.
    *("aulas.Bloqueo.bloqueado", "aulas.Reporte", "aulas.Mensaje"),
}
_DEL_CATALOGO = (
    *(entrenadores.Especie, entrenadores.Movimiento, entrenadores.Efectividad),
    *(entrenadores.Aprendizaje, entrenadores.AprendizajeTactico),
)
_OFERTAS = "FROM entrenadores_intercambio WHERE estado = 'pendiente' AND"


def declarar() -> None:
    for modelo in _DEL_CATALOGO:
        anunciar("catalogo", CATALOGO, modelo, f"SELECT {TODOS}")
    anunciar("tienda", TIENDA, TipoDeSobre, f"SELECT {TODOS}")
    anunciar("torneos", TORNEOS, Torneo, f"SELECT {TODOS}", columnas=("estado",))
    anunciar("suyo", CUENTA, Entrenador, "SELECT {fila}.id")
    for otro in apps.get_models():
        meta = otro._meta
        duenos = [
            f"SELECT {{fila}}.{campo.column}"
            for campo in meta.concrete_fields
            if campo.related_model is Entrenador
            and not CALLADOS & {meta.app_label, meta.label, f"{meta.label}.{campo.name}"}
        ]
        if duenos:
            anunciar("suyo", CUENTA, otro, *duenos)

    # A student sees their group's tasks, and a task names its maze.
    alumnos = "SELECT entrenador_id FROM aulas_alumno WHERE grupo_id"
    anunciar("tarea", CUENTA, Tarea, f"{alumnos} = {{fila}}.grupo_id")
    con_laberinto = f"{alumnos} IN (SELECT grupo_id FROM aulas_tarea WHERE clase = 'laberinto')"
    anunciar("tarea", CUENTA, Laberinto, con_laberinto, columnas=("publicado", "nombre"))
    # A room shows who is in it, and whether each has a whole team.
    en_la_sala = "SELECT entrenador_id FROM batallas_puesto WHERE sala_id = {fila}.sala_id"
    anunciar("sala", CUENTA, Puesto, en_la_sala)
    anunciar("sala", CUENTA, Entrenador, _en_su_sala("id"), columnas=("cargado", "username"))
    anunciar("sala", CUENTA, Pokemon, _en_su_sala("entrenador_id"), columnas=("entrenador_id",))
    # An offer stands only while both Pokémon stay as they were.
    anunciar(
        *("oferta", CUENTA, Pokemon),
        f"SELECT destinatario_id {_OFERTAS} id_ofrecido = {{fila}}.id",
        f"SELECT oferente_id {_OFERTAS} id_pedido = {{fila}}.id",
    )
    # Offers and challenges show the other side's name.
    anunciar(
        *("nombre", CUENTA, Entrenador),
        f"SELECT destinatario_id {_OFERTAS} oferente_id = {{fila}}.id",
        f"SELECT oferente_id {_OFERTAS} destinatario_id = {{fila}}.id",
        "SELECT retado_id FROM batallas_reto WHERE retador_id = {fila}.id",
        "SELECT retador_id FROM batallas_reto WHERE retado_id = {fila}.id",
        columnas=("username",),
    )


def _en_su_sala(columna: str) -> str:
    return (
        "SELECT otro.entrenador_id FROM batallas_puesto suyo"
        " JOIN batallas_puesto otro ON otro.sala_id = suyo.sala_id"
        f" WHERE suyo.entrenador_id = {{fila}}.{columna}"
    )
