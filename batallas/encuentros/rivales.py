"""Finding a rival without a room: searching by Elo, challenges and rematches.

Call the writes inside a node's write transaction.
"""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from batallas.models import Busqueda, Puesto, Reto
from batallas.motor.parejas import Aspirante, emparejar
from batallas.partida import actas, arranque, espectadores
from batallas.partida.arranque import TIEMPO_DE_TURNO, Contendiente
from entrenadores import equipos, inventario
from entrenadores.models import Entrenador
from entrenadores.reglas import TAMANO_DE_EQUIPO
from nodos import presencias
from nodos.local import NodoLocal
from nucleo import sql
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.rivales import (
    BusquedaDeRival,
    ConEquipo,
    DatosDeReto,
    EventoReto,
    RetoRechazado,
)

SEGUNDOS_DE_RETO = 60


def presentarse(entrenador_id: int, usuario: str) -> tuple[Contendiente, ConEquipo]:
    """A trainer who is free to fight, and the reply's field that says if their team was picked."""
    arranque.exigir_libre(entrenador_id)
    equipo, automatico = equipos.para_combatir(entrenador_id)
    elegidos = [pokemon.datos() for pokemon in equipo] if automatico else None
    return Contendiente(entrenador_id, usuario, equipo), {"equipo_automatico": elegidos}


def buscar(nodo: NodoLocal, entrenador_id: int, usuario: str) -> BusquedaDeRival:
    _, equipo = presentarse(entrenador_id, usuario)
    Busqueda.objects.get_or_create(entrenador_id=entrenador_id)
    _emparejar(nodo, timezone.now())
    ubicacion = actas.ubicar(entrenador_id)
    id_batalla = ubicacion.batalla if ubicacion else None
    return {"buscando": ubicacion is None, "id_batalla": id_batalla, **equipo}


def dejar_de_buscar(entrenador_id: int) -> bool:
    return bool(
        sql.ejecutar("DELETE FROM batallas_busqueda WHERE entrenador_id = %s", entrenador_id)
    )


def retar(
    nodo: NodoLocal,
    entrenador_id: int,
    usuario: str,
    rival: Entrenador,
    revancha: int | None = None,
) -> DatosDeReto:
    """Challenge, or accept if the rival asked first. `revancha` is the last battle's turn time."""
    if rival.pk == entrenador_id:
        raise ErrorDeJuego("contigo_mismo", "No puedes retarte. Prueba: practicar")
    if _vigentes().filter(retador=rival, retado_id=entrenador_id).exists():
        return aceptar(nodo, entrenador_id, usuario, rival)
    _, equipo = presentarse(entrenador_id, usuario)
    _exigir_disponible(rival)
    retirar(nodo, entrenador_id)
    Reto.objects.create(
        retador_id=entrenador_id,
        retado=rival,
        tiempo_turno=revancha or TIEMPO_DE_TURNO,
        caduca=timezone.now() + timedelta(seconds=SEGUNDOS_DE_RETO),
    )
    _avisar(nodo, rival.pk, "recibido", usuario, revancha is not None)
    return {
        "rival": rival.username,
        "segundos": SEGUNDOS_DE_RETO,
        "id_batalla": None,
        "equipo_automatico": equipo["equipo_automatico"],
    }


def aceptar(nodo: NodoLocal, entrenador_id: int, usuario: str, rival: Entrenador) -> DatosDeReto:
    reto = _reto_de(rival, entrenador_id)
    retado, equipo = presentarse(entrenador_id, usuario)
    _exigir_disponible(rival)
    retador = _como_este(rival.pk, rival.username)
    if retador is None:
        raise ErrorDeJuego(
            "rival_sin_equipo", f"{rival} ya no tiene un equipo. Busca otro rival en: jugadores"
        )
    inicio = arranque.arrancar(nodo, retador, retado, reto.tiempo_turno)
    return {
        "rival": rival.username,
        "segundos": 0,
        "id_batalla": inicio["id_batalla"],
        "nodo": inicio["nodo"],
        "equipo_automatico": equipo["equipo_automatico"],
    }


def rechazar(nodo: NodoLocal, entrenador_id: int, usuario: str, rival: Entrenador) -> RetoRechazado:
    _reto_de(rival, entrenador_id).delete()
    _avisar(nodo, rival.pk, "rechazado", usuario)
    return {"rival": rival.username, "id_batalla": None}


def retirar(nodo: NodoLocal, entrenador_id: int) -> bool:
    if not sql.fila("SELECT 1 FROM batallas_reto WHERE retador_id = %s", entrenador_id):
        return False
    reto = Reto.objects.get(pk=entrenador_id)
    _avisar(nodo, reto.retado_id, "retirado", reto.retador.username)
    reto.delete()
    return True


def retadores_de(entrenador_id: int) -> list[str]:
    retos = _vigentes().filter(retado_id=entrenador_id)
    return list(retos.values_list("retador__username", flat=True))


def dejar_de_esperar(nodo: NodoLocal, entrenador_id: int) -> None:
    """For a trainer who has left."""
    dejar_de_buscar(entrenador_id)
    retirar(nodo, entrenador_id)
    espectadores.dejar(nodo, entrenador_id)


def atender(nodo: NodoLocal, ahora: datetime | None = None) -> None:
    """What comes of time passing: margins widen, and challenges run out."""
    ahora = ahora or timezone.now()
    _emparejar(nodo, ahora)
    if sql.fila("SELECT 1 FROM batallas_reto LIMIT 1"):
        for reto in Reto.objects.filter(caduca__lte=ahora).select_related("retado"):
            _avisar(nodo, reto.retador_id, "caducado", reto.retado.username)
            reto.delete()


def _emparejar(nodo: NodoLocal, ahora: datetime) -> None:
    filas = sql.filas(
        """SELECT e.id, e.username, e.elo, b.desde FROM batallas_busqueda b
           JOIN entrenadores_entrenador e ON e.id = b.entrenador_id
           WHERE EXISTS (SELECT 1 FROM batallas_presencia p
                         WHERE p.entrenador_id = b.entrenador_id AND p.nodo_id IS NOT NULL)"""
    )
    aspirantes = [
        Aspirante(id, usuario, elo, (ahora - sql.fecha(desde)).total_seconds())
        for id, usuario, elo, desde in filas
    ]
    for pareja in emparejar(aspirantes):
        uno, otro = (_como_este(a.entrenador_id, a.usuario) for a in pareja)
        if uno and otro:
            arranque.arrancar(nodo, uno, otro, TIEMPO_DE_TURNO)
        else:
            dejar_de_buscar(pareja[1 if uno else 0].entrenador_id)


def _como_este(entrenador_id: int, usuario: str) -> Contendiente | None:
    """A trainer who asked earlier. If their team has lost a member since, their best three go."""
    plantilla = equipos.cargado(entrenador_id)
    if plantilla and not plantilla.faltan:
        return Contendiente(entrenador_id, usuario, plantilla.pokemon)
    mejores = inventario.mejores(inventario.de(entrenador_id))
    return (
        Contendiente(entrenador_id, usuario, mejores) if len(mejores) == TAMANO_DE_EQUIPO else None
    )


def _vigentes() -> QuerySet[Reto]:
    return Reto.objects.filter(caduca__gt=timezone.now())


def _reto_de(rival: Entrenador, entrenador_id: int) -> Reto:
    reto = _vigentes().filter(retador=rival, retado_id=entrenador_id).first()
    if reto is None:
        raise ErrorDeJuego(
            "sin_reto", f"{rival} no te ha retado, o su reto caducó. Rétale tú con: retar {rival}"
        )
    return reto


def _exigir_disponible(rival: Entrenador) -> None:
    otra_salida = "Mira quién hay con: jugadores, o prueba: practicar"
    if presencias.direccion_de(rival.pk) is None:
        raise ErrorDeJuego("rival_ausente", f"{rival} no está en línea. {otra_salida}")
    if Puesto.objects.filter(pk=rival.pk).exists():
        raise ErrorDeJuego(
            "rival_ocupado", f"{rival} está en una sala o una batalla. {otra_salida}"
        )


def _avisar(nodo: NodoLocal, a: int, suceso: str, usuario: str, revancha: bool = False) -> None:
    segundos = SEGUNDOS_DE_RETO if suceso == "recibido" else 0
    evento: EventoReto = {
        "evento": "reto",
        "suceso": suceso,
        "usuario": usuario,
        "revancha": revancha,
        "segundos": segundos,
    }
    nodo.avisar(a, evento)
