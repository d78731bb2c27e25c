"""Trades. Accepting one swaps both Pokémon in a single transaction."""

from typing import Any

from django.db.models import Q, QuerySet

from entrenadores import cuentas, inventario, pokedex, senales, sentencias
from entrenadores.models import Intercambio, Pokemon
from entrenadores.reglas import Ejemplar
from nucleo.bd import sql
from nucleo.comandos import Sesion
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.coleccion import DatosDeIntercambio, EventoIntercambio

MAXIMO_DE_OFERTAS = 20
# Anyone may send a trainer offers, so one command looks at no more than this many of them.
MAXIMO_A_LA_VISTA = 100
_Estado = Intercambio.Estado
# What must not change while an offer stands. A catalogue edit changes the rest for everyone alike.
_HUELLA = ("id", "especie", "nivel", "experiencia")


def ofrecer(sesion: Sesion, usuario: str, mio: str, suyo: str) -> DatosDeIntercambio:
    """An offer that already stands is given back, and not made twice."""
    otro = cuentas.buscar(usuario)
    if otro.pk == sesion.entrenador_id:
        raise ErrorDeJuego("contigo_mismo", "No puedes intercambiar contigo. Mira: jugadores")
    sql.bloquear(otro.pk)
    ofrecido = inventario.sobrante(sesion.entrenador_id, mio)
    (pedido,) = inventario.buscar(otro.pk, [suyo], dueno=otro.get_full_name())
    senales.antes_de_soltar.send(Pokemon, entrenador_id=sesion.entrenador_id, ejemplar=ofrecido)
    caducar(sesion, sesion.entrenador_id)
    enviadas = _pendientes().filter(oferente_id=sesion.entrenador_id)
    for igual in enviadas:
        if (igual.id_ofrecido, igual.id_pedido) == (ofrecido.id, pedido.id):
            return _datos(igual)
    if len(enviadas) >= MAXIMO_DE_OFERTAS:
        raise ErrorDeJuego(
            "demasiadas_ofertas",
            f"Ya tienes {MAXIMO_DE_OFERTAS} ofertas sin respuesta. Retira una con: rechazar <id>",
        )
    senales.antes_de_contactar.send(None, de=sesion.entrenador_id, para=otro.pk, via="oferta")
    oferta = Intercambio.objects.create(
        oferente_id=sesion.entrenador_id,
        destinatario=otro,
        ofrecido=ofrecido.datos(),
        pedido=pedido.datos(),
        id_ofrecido=ofrecido.id,
        id_pedido=pedido.id,
    )
    return _anunciar(sesion, oferta)


def pendientes(entrenador_id: int) -> tuple[list[DatosDeIntercambio], list[DatosDeIntercambio]]:
    """The offers that still stand: those received, and those sent."""
    recibidas = _pendientes().filter(destinatario_id=entrenador_id)
    enviadas = _pendientes().filter(oferente_id=entrenador_id)
    return _en_pie(recibidas), _en_pie(enviadas)


def por_responder(entrenador_id: int) -> int:
    """How many of the latest offers received still stand."""
    if not sentencias.tiene_ofertas(entrenador_id):
        return 0
    ultimas = _pendientes().filter(destinatario_id=entrenador_id).reverse()[:MAXIMO_A_LA_VISTA]
    return len(_en_pie(ultimas))


def aceptar(sesion: Sesion, id: int) -> DatosDeIntercambio:
    oferta = _buscar(sesion.entrenador_id, id)
    if oferta.destinatario_id != sesion.entrenador_id:
        raise ErrorDeJuego(
            "intercambio_propio",
            f"Esa oferta es tuya: la acepta {oferta.destinatario.get_full_name()}. "
            f"Para retirarla: rechazar {id}",
        )
    if cambiado := _cambiado(oferta):
        raise ErrorDeJuego(
            "intercambio_caducado",
            f"La oferta {id} caducó: {cambiado} cambió o ya no es de quien era. Haz otra con: "
            "intercambiar <usuario> <mio> <suyo>",
        )
    traspasos = (
        (oferta.ofrecido["id"], oferta.oferente_id, oferta.destinatario_id),
        (oferta.pedido["id"], oferta.destinatario_id, oferta.oferente_id),
    )
    for pokemon_id, de, para in traspasos:
        (ejemplar,) = inventario.de(de, [pokemon_id])
        senales.antes_de_soltar.send(Pokemon, entrenador_id=de, ejemplar=ejemplar)
        Pokemon.objects.filter(pk=pokemon_id, entrenador_id=de).update(entrenador_id=para)
        pokedex.recordar(de, [ejemplar.especie])
    datos = _cerrar(sesion, oferta, _Estado.ACEPTADO)
    # Now, and not when they are next read: a Pokémon that comes back must not revive an offer.
    caducar_con(sesion, *(pokemon_id for pokemon_id, _, _ in traspasos))
    return datos


def rechazar(sesion: Sesion, id: int) -> DatosDeIntercambio:
    return _cerrar(sesion, _buscar(sesion.entrenador_id, id), _Estado.RECHAZADO)


def caducar(sesion: Sesion, entrenador_id: int) -> None:
    """Close the offers that the trainer sent and that no longer stand, and tell the other side."""
    for oferta in _pendientes().filter(oferente_id=entrenador_id):
        if _cambiado(oferta):
            _cerrar(sesion, oferta, _Estado.CADUCADO)


def caducar_con(sesion: Sesion, *pokemon: int) -> None:
    """Close the offers that name these Pokémon, which have left their trainers."""
    for afectadas in (
        _pendientes().filter(id_ofrecido__in=pokemon),
        _pendientes().filter(id_pedido__in=pokemon),
    ):
        anunciadas = list(afectadas.order_by()[:MAXIMO_A_LA_VISTA])
        afectadas.update(estado=_Estado.CADUCADO)
        for oferta in anunciadas:
            oferta.estado = _Estado.CADUCADO
            _anunciar(sesion, oferta)


def _pendientes() -> QuerySet[Intercambio]:
    pendientes = Intercambio.objects.filter(estado=_Estado.PENDIENTE)
    return pendientes.select_related("oferente", "destinatario").order_by("id")


def _en_que_esta(entrenador_id: int) -> Q:
    return Q(oferente_id=entrenador_id) | Q(destinatario_id=entrenador_id)


def _buscar(entrenador_id: int, id: int) -> Intercambio:
    oferta = Intercambio.objects.filter(_en_que_esta(entrenador_id), pk=id).first()
    if oferta is None:
        raise ErrorDeJuego(
            "intercambio_desconocido", f"No tienes ningún intercambio {id}. Mira: intercambios"
        )
    if sql.bloquear(oferta.oferente_id, oferta.destinatario_id):
        return _buscar(entrenador_id, id)
    if oferta.estado == _Estado.CADUCADO:
        raise ErrorDeJuego(
            "intercambio_caducado",
            f"La oferta {id} caducó: uno de sus Pokémon cambió o se fue. Mira: intercambios",
        )
    if oferta.estado != _Estado.PENDIENTE:
        raise ErrorDeJuego(
            "intercambio_cerrado", f"El intercambio {id} ya fue {oferta.estado}. Mira: intercambios"
        )
    return oferta


def _cambiado(oferta: Intercambio) -> str | None:
    """The name of a Pokémon that is no longer as offered, if there is one."""
    lados = (oferta.oferente_id, oferta.ofrecido), (oferta.destinatario_id, oferta.pedido)
    for dueno, visto in lados:
        if not _si_sigue(dueno, visto):
            return f"{visto['especie']} #{visto['id']}"
    return None


def _si_sigue(dueno: int, visto: dict[str, Any]) -> Ejemplar | None:
    for actual in inventario.de(dueno, [visto["id"]]):
        if all(getattr(actual, campo) == visto[campo] for campo in _HUELLA):
            return actual
    return None


def _en_pie(ofertas: QuerySet[Intercambio]) -> list[DatosDeIntercambio]:
    """Those that still stand, with each Pokémon as today's catalogue makes it."""
    return [
        {**_datos(oferta), "ofrece": ofrece.datos(), "pide": pide.datos()}
        for oferta in ofertas
        if (ofrece := _si_sigue(oferta.oferente_id, oferta.ofrecido))
        and (pide := _si_sigue(oferta.destinatario_id, oferta.pedido))
    ]


def _cerrar(sesion: Sesion, oferta: Intercambio, estado: str) -> DatosDeIntercambio:
    oferta.estado = estado
    oferta.save(update_fields=["estado"])
    return _anunciar(sesion, oferta)


def _anunciar(sesion: Sesion, oferta: Intercambio) -> DatosDeIntercambio:
    datos = _datos(oferta)
    for entrenador_id in {oferta.oferente_id, oferta.destinatario_id} - {sesion.entrenador_id}:
        evento: EventoIntercambio = {"evento": "intercambio", **datos}
        sesion.avisar(entrenador_id, evento)
    return datos


def _datos(oferta: Intercambio) -> DatosDeIntercambio:
    return {
        "id_intercambio": oferta.pk,
        "de": oferta.oferente.username,
        "para": oferta.destinatario.username,
        "ofrece": oferta.ofrecido,
        "pide": oferta.pedido,
        "estado": str(oferta.estado),
    }
