"""Finding a rival without a room: searching, challenges and rematches.

Call the writes inside a node's write transaction.
"""

from collections import defaultdict
from datetime import datetime, timedelta

from django.utils import timezone

from batallas import sentencias
from batallas.models import Busqueda, Puesto, Reto
from batallas.motor.parejas import Aspirante, emparejar
from batallas.motor.relojes import Ritmo
from batallas.partida import actas, arranque, espectadores, retos
from batallas.partida.arranque import TIEMPO_DE_TURNO, Contendiente
from batallas.variantes import CLASICA, VARIANTES, Variante
from entrenadores import catalogo, equipos, senales
from entrenadores.models import Entrenador
from nodos import presencias
from nodos.local import NodoLocal
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.rivales import (
    BusquedaDeRival,
    ConEquipo,
    DatosDeReto,
    RetoRechazado,
)

SEGUNDOS_DE_RETO = 60


def presentarse(
    entrenador_id: int, usuario: str, variante: Variante = CLASICA
) -> tuple[Contendiente, ConEquipo]:
    """A trainer who is free to fight, and the reply's field that says if their team was picked."""
    arranque.exigir_libre(entrenador_id)
    equipo, automatico = ([], False) if variante.presta else equipos.para_combatir(entrenador_id)
    elegidos = [pokemon.datos() for pokemon in equipo] if automatico else None
    return Contendiente(entrenador_id, usuario, equipo), {"equipo_automatico": elegidos}


def buscar(
    nodo: NodoLocal, entrenador_id: int, usuario: str, variante: Variante = CLASICA
) -> BusquedaDeRival:
    persona, equipo = presentarse(entrenador_id, usuario, variante)
    # Asking again keeps the wait so far, unless it is for another variant.
    Busqueda.objects.filter(pk=entrenador_id).exclude(variante=variante.nombre).delete()
    fuerza = variante.fuerza(catalogo.vigente(), persona.equipo)
    campos = {"variante": variante.nombre, "fuerza": fuerza}
    Busqueda.objects.update_or_create(entrenador_id=entrenador_id, defaults=campos)
    _emparejar(nodo, timezone.now())
    ubicacion = actas.ubicar(entrenador_id)
    id_batalla = ubicacion.batalla if ubicacion else None
    return {
        "buscando": ubicacion is None,
        "id_batalla": id_batalla,
        "variante": variante.nombre,
        **equipo,
    }


def medir_de_nuevo(entrenador_id: int, usuario: str) -> None:
    """So that nobody searches with a weak team and then loads a strong one."""
    if busqueda := Busqueda.objects.filter(pk=entrenador_id).first():
        variante = VARIANTES[busqueda.variante]
        if persona := arranque.contendiente(entrenador_id, usuario, variante):
            busqueda.fuerza = variante.fuerza(catalogo.vigente(), persona.equipo)
            busqueda.save(update_fields=["fuerza"])


def dejar_de_buscar(entrenador_id: int) -> bool:
    return sentencias.borrar_busqueda(entrenador_id)


def retar(
    nodo: NodoLocal,
    entrenador_id: int,
    usuario: str,
    rival: Entrenador,
    revancha: int | None = None,
    variante: Variante = CLASICA,
) -> DatosDeReto:
    """Challenge, or accept if the rival asked for the same. `revancha` is the last turn time."""
    if rival.pk == entrenador_id:
        raise ErrorDeJuego("contigo_mismo", "No puedes retarte. Prueba: practicar")
    sql.bloquear(rival.pk)
    if retos_de(entrenador_id).get(rival.username) == variante.nombre:
        return aceptar(nodo, entrenador_id, usuario, rival, variante.nombre)
    _, equipo = presentarse(entrenador_id, usuario, variante)
    senales.antes_de_contactar.send(None, de=entrenador_id, para=rival.pk, via="reto")
    _exigir_disponible(rival)
    retirar(nodo, entrenador_id)
    reto = Reto.objects.create(
        retador_id=entrenador_id,
        retado=rival,
        tiempo_turno=revancha or TIEMPO_DE_TURNO,
        variante=variante.nombre,
        caduca=timezone.now() + timedelta(seconds=SEGUNDOS_DE_RETO),
    )
    recibido = retos.evento(
        reto, "recibido", usuario, revancha=revancha is not None, segundos=SEGUNDOS_DE_RETO
    )
    nodo.avisar(rival.pk, recibido)
    return {
        "rival": rival.username,
        "segundos": SEGUNDOS_DE_RETO,
        "id_batalla": None,
        "variante": variante.nombre,
        "equipo_automatico": equipo["equipo_automatico"],
    }


def aceptar(
    nodo: NodoLocal,
    entrenador_id: int,
    usuario: str,
    rival: Entrenador,
    nombrada: str | None = None,
) -> DatosDeReto:
    """`nombrada` is the variant as the player wrote it."""
    reto = _reto_de(rival, entrenador_id)
    variante = VARIANTES[reto.variante]
    variante.exigir_nombrada(nombrada, f"aceptar {rival.username}")
    retado, equipo = presentarse(entrenador_id, usuario, variante)
    _exigir_disponible(rival)
    retador = arranque.contendiente(rival.pk, rival.username, variante)
    if retador is None:
        raise ErrorDeJuego(
            "rival_sin_equipo",
            f"{rival.get_full_name()} ya no tiene un equipo. Busca otro rival en: jugadores",
        )
    inicio = arranque.arrancar(nodo, retador, retado, Ritmo(reto.tiempo_turno), variante=variante)
    return {
        "rival": rival.username,
        "segundos": 0,
        "id_batalla": inicio["id_batalla"],
        "nodo": inicio["nodo"],
        "variante": variante.nombre,
        "equipo_automatico": equipo["equipo_automatico"],
    }


def rechazar(nodo: NodoLocal, entrenador_id: int, usuario: str, rival: Entrenador) -> RetoRechazado:
    retos.rechazar(nodo.avisar, _reto_de(rival, entrenador_id))
    return {"rival": rival.username, "id_batalla": None}


def retirar(nodo: NodoLocal, entrenador_id: int) -> bool:
    return retos.retirar(nodo.avisar, entrenador_id)


def retadores_de(entrenador_id: int) -> list[str]:
    return list(retos_de(entrenador_id))


def retos_de(entrenador_id: int) -> dict[str, str]:
    """The variant that each of this trainer's challengers asks for."""
    return sentencias.retos_recibidos(entrenador_id, timezone.now())


def dejar_de_esperar(nodo: NodoLocal, entrenador_id: int) -> None:
    """For a trainer who has left."""
    dejar_de_buscar(entrenador_id)
    retirar(nodo, entrenador_id)
    espectadores.dejar(nodo, entrenador_id)


def atender(nodo: NodoLocal, ahora: datetime | None = None) -> None:
    """What comes of time passing: margins widen, and challenges run out."""
    ahora = ahora or timezone.now()
    _emparejar(nodo, ahora)
    if sentencias.hay_retos():
        caducados = Reto.objects.filter(caduca__lte=ahora)
        retadores = list(caducados.values_list("pk", flat=True))
        sql.bloquear(*retadores)
        for reto in caducados.filter(pk__in=retadores).select_related("retado"):
            retos.caducar(nodo.avisar, reto)


def _emparejar(nodo: NodoLocal, ahora: datetime) -> None:
    colas = defaultdict(list)
    for nombre, id, usuario, elo, desde, fuerza in sentencias.aspirantes():
        espera = (ahora - sql.fecha(desde)).total_seconds()
        colas[nombre].append(Aspirante(id, usuario, elo, espera, fuerza))
    for nombre, aspirantes in colas.items():
        _emparejar_cola(nodo, VARIANTES[nombre], aspirantes)


def _emparejar_cola(nodo: NodoLocal, variante: Variante, aspirantes: list[Aspirante]) -> None:
    if len(aspirantes) < 2:
        return
    vetadas = senales.reunir(senales.antes_de_emparejar, ids=[a.entrenador_id for a in aspirantes])
    for pareja in emparejar(aspirantes, set(map(frozenset, vetadas))):
        ids = [aspirante.entrenador_id for aspirante in pareja]
        siguen = Busqueda.objects.filter(pk__in=ids, variante=variante.nombre)
        if sql.bloquear(*ids) and siguen.count() < len(ids):
            continue
        uno, otro = (arranque.contendiente(a.entrenador_id, a.usuario, variante) for a in pareja)
        if uno and otro:
            arranque.arrancar(nodo, uno, otro, Ritmo(TIEMPO_DE_TURNO), variante=variante)
        else:
            dejar_de_buscar(pareja[1 if uno else 0].entrenador_id)


def _reto_de(rival: Entrenador, entrenador_id: int) -> Reto:
    sql.bloquear(rival.pk)
    if rival.username not in retos_de(entrenador_id):
        raise ErrorDeJuego(
            "sin_reto",
            f"{rival.get_full_name()} no te ha retado, o su reto caducó. "
            f"Rétale tú con: retar {rival.get_full_name()}",
        )
    return Reto.objects.get(pk=rival.pk)


def _exigir_disponible(rival: Entrenador) -> None:
    otra_salida = "Mira quién hay con: jugadores, o prueba: practicar"
    if presencias.direccion_de(rival.pk) is None:
        raise ErrorDeJuego(
            "rival_ausente", f"{rival.get_full_name()} no está en línea. {otra_salida}"
        )
    if Puesto.objects.filter(pk=rival.pk).exists():
        raise ErrorDeJuego(
            "rival_ocupado",
            f"{rival.get_full_name()} está en una sala o una batalla. {otra_salida}",
        )
