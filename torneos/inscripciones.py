"""Joining and leaving. Call these inside a write transaction that has the trainer's lock."""

from django.utils import timezone

from batallas import variantes
from entrenadores import inventario
from entrenadores.reglas import TAMANO_DE_EQUIPO
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.reglas import CUALQUIERA
from nucleo.nombres import citar, identificador
from torneos import cierre, consultas, senales, sondeo
from torneos.models import Inscrito, Torneo
from torneos.reglas import arbitro
from torneos.reglas.cuadro import MAXIMO_DE_JUGADORES, Estado, Fase, Motivo, Plaza, Sistema


def unirse(entrenador_id: int, torneo_id: int, variante: str | None = None) -> Torneo:
    """Whoever comes back has the points, rivals and byes that they left with."""
    sql.bloquear(consultas.cerrojo(torneo_id))
    torneo = consultas.buscar_para(entrenador_id, torneo_id)
    exigir_abierto(torneo)
    if variante is not None and identificador(variante) != CUALQUIERA:
        variantes.VARIANTES[torneo.variante].exigir_nombrada(variante, f"unirse_torneo {torneo.pk}")
    inscrito = torneo.inscritos.filter(entrenador=entrenador_id).first()
    if inscrito and inscrito.plaza == Plaza.ACTIVO:
        return torneo
    recuento = sondeo.recuentos([torneo.pk])[torneo.pk]
    _exigir_que_admita(torneo, inscrito, recuento.inscritos)
    senales.antes_de_inscribir.send(None, torneo=torneo, entrenador_id=entrenador_id)
    _exigir_equipo(torneo, entrenador_id)
    _dejar_el_anterior(entrenador_id)
    if inscrito is None:
        siembra = recuento.ultima_siembra + 1
        inscrito = Inscrito(torneo=torneo, entrenador_id=entrenador_id, siembra=siembra)
    inscrito.plaza, inscrito.fecha = Plaza.ACTIVO, timezone.now()
    inscrito.volvio_en = recuento.cruces
    inscrito.save()
    torneo.anotar()
    return torneo


def salir(entrenador_id: int) -> Torneo:
    """A battle that has started goes on and counts, unless it is paused: then the rival wins."""
    inscrito = _plaza_de(entrenador_id)
    if inscrito is None:
        raise ErrorDeJuego("sin_torneo", "No estás en ningún torneo. Mira cuáles hay: torneos")
    torneo = inscrito.torneo
    if torneo.sistema == Sistema.ELIMINATORIA and _ya_acabo(torneo):
        return cierre.cerrar(torneo, Estado.TERMINADO)  # Its winner need not wait for the nodes.
    retirar(torneo, inscrito, Plaza.RETIRADO)
    if torneo.estado == Estado.PAUSADO:
        por = entrenador_id if consultas.dirige(entrenador_id, torneo) else None
        en_juego = torneo.cruces.filter(fase=Fase.JUGANDO)
        cierre.dar_por_perdido(en_juego, inscrito, Motivo.AUSENCIA, por)
    return torneo


def retirar(torneo: Torneo, inscrito: Inscrito, plaza: Plaza) -> None:
    if torneo.estado == Estado.INSCRIPCION and plaza is Plaza.RETIRADO:
        inscrito.delete()
    else:
        inscrito.plaza = plaza
        inscrito.save(update_fields=["plaza"])
    torneo.anotar()


def exigir_abierto(torneo: Torneo) -> None:
    if torneo.cerrado:
        que = "se canceló" if torneo.estado == Estado.CANCELADO else "ya terminó"
        raise ErrorDeJuego(
            "torneo_cerrado",
            f"El torneo {citar(torneo.nombre)} {que}. Mira cuáles hay: torneos",
            409,
        )


def _plaza_de(entrenador_id: int) -> Inscrito | None:
    """With its tournament's lock."""
    inscrito = consultas.plaza_de(entrenador_id)
    if inscrito and sql.bloquear(consultas.cerrojo(inscrito.torneo_id)):
        return _plaza_de(entrenador_id)
    return inscrito


def _ya_acabo(torneo: Torneo) -> bool:
    return arbitro.acabado(consultas.cuadro_de(torneo), timezone.now())


def _exigir_que_admita(torneo: Torneo, inscrito: Inscrito | None, inscritos: int) -> None:
    nombre = citar(torneo.nombre)
    if inscrito and inscrito.plaza == Plaza.EXPULSADO:
        raise ErrorDeJuego(
            "expulsado_del_torneo",
            f"Te quitaron del torneo {nombre}. Pide a quien lo organiza que te readmita.",
            403,
        )
    reloj = torneo.desde if torneo.estado == Estado.PAUSADO else timezone.now()
    if torneo.hasta and torneo.hasta <= reloj:
        raise ErrorDeJuego(
            "torneo_cerrado",
            f"Al torneo {nombre} se le acabó el tiempo, y solo quedan sus últimas batallas. Mira "
            "cuáles hay: torneos",
            409,
        )
    sin_sitio = torneo.sistema == Sistema.ELIMINATORIA and torneo.estado != Estado.INSCRIPCION
    if sin_sitio and (inscrito is None or consultas.cuadro_de(torneo).eliminado(inscrito.pk)):
        raise ErrorDeJuego(
            "torneo_empezado",
            f"La eliminatoria {nombre} ya empezó, y su cuadro no tiene sitio para ti. Síguela "
            f"con: torneo {torneo.pk}",
            409,
        )
    if inscrito is None and inscritos >= MAXIMO_DE_JUGADORES:
        raise ErrorDeJuego(
            "torneo_lleno",
            f"El torneo {nombre} ya tiene {MAXIMO_DE_JUGADORES} jugadores. Busca otro: torneos",
            409,
        )


def _exigir_equipo(torneo: Torneo, entrenador_id: int) -> None:
    if variantes.VARIANTES[torneo.variante].presta:
        return
    if (tiene := len(inventario.mejores_de(entrenador_id))) < TAMANO_DE_EQUIPO:
        raise ErrorDeJuego(
            "pocos_pokemon",
            f"En este torneo juegas con {TAMANO_DE_EQUIPO} Pokémon tuyos, y tienes {tiene}. "
            "Escribe: abrir_sobre ultimo",
        )


def _dejar_el_anterior(entrenador_id: int) -> None:
    """Only one that they were knocked out of is left without being asked."""
    if anterior := _plaza_de(entrenador_id):
        torneo = anterior.torneo
        if not consultas.cuadro_de(torneo).eliminado(anterior.pk):
            raise ErrorDeJuego(
                "ya_en_torneo",
                f"Ya estás en el torneo {citar(torneo.nombre)}. Para dejarlo: salir_torneo",
                409,
            )
        retirar(torneo, anterior, Plaza.RETIRADO)
