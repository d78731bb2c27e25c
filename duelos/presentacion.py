"""What a player is shown, through the API and the console alike. Never the seed."""

import math
from typing import cast

from duelos import campana
from duelos.campana import Avance
from duelos.models import Encuentro, Personaje
from duelos.partidas import Momento
from duelos.reglas import personaje as reglas
from duelos.reglas.combate import SEGUNDOS_DE_DUELO, SEGUNDOS_DE_TURNO
from duelos.reglas.duelo import Duelo
from duelos.reglas.elementos import VENCE_A
from duelos.reglas.mapa import leer_ruta, recorrido
from nucleo.mensajes.duelos import (
    DatosDeDuelo,
    DatosDeEtapa,
    DatosDeGolpeFuerte,
    DatosDeLuchador,
    DatosDePersonaje,
    EncuentroEnEtapa,
    EnemigoEnDuelo,
    MundoDeEtapa,
    SucesoDeDuelo,
)


def etapa(avance: Avance) -> DatosDeEtapa:
    modelo = avance.etapa
    return {
        "id": modelo.id,
        "clave": modelo.clave,
        "nombre": modelo.nombre,
        "lugar": modelo.lugar,
        "epoca": modelo.epoca,
        "modo": modelo.modo,
        "nivel": modelo.nivel,
        "introduccion": modelo.introduccion,
        "enemigos": modelo.encuentros.filter(opcional=False).count(),
        "superada": avance.superada,
        "bloqueada": avance.falta is not None,
        "premio": 0 if avance.superada else campana.PREMIO,
    }


def mundo(avance: Avance) -> MundoDeEtapa:
    """A stage with all that it takes to walk it."""
    modelo = avance.etapa
    return {
        **etapa(avance),
        "objetivo": modelo.objetivo,
        "desenlace": modelo.desenlace,
        "mapa": modelo.mapa,
        "encuentros": [
            _encuentro(encuentro, con_mapa=modelo.modo != "camara")
            for encuentro in modelo.encuentros.select_related("enemigo")
        ],
        "vecinos": [
            {
                "nombre": v["nombre"],
                "figura": v["figura"],
                "dialogo": v["dialogo"],
                "lugar": leer_ruta(v["lugar"]),
            }
            for v in modelo.vecinos
        ],
        "dialogos": modelo.dialogos,
    }


def personajes() -> list[DatosDePersonaje]:
    """Each is its record in `duelos.dat`, with its id."""
    return [
        cast(DatosDePersonaje, {"id": uno.pk, **uno.registro()}) for uno in Personaje.objects.all()
    ]


def duelo(momento: Momento) -> DatosDeDuelo:
    partida, estado = momento.partida, momento.duelo
    segundo = momento.segundo if estado.en_curso else estado.reloj
    restantes = SEGUNDOS_DE_DUELO - segundo
    de_turno = min(restantes, estado.reloj + SEGUNDOS_DE_TURNO - segundo) if estado.en_curso else 0
    rivales = [_rival(estado, puesto) for puesto in range(len(estado.rivales))]
    return {
        "id": partida.pk,
        "estado": estado.estado,
        "motivo": estado.motivo,
        "etapa": {"clave": partida.etapa, "nombre": partida.nombre_de_etapa},
        "personaje": partida.personaje,
        "opcional": partida.opcional or None,
        "segundos_restantes": math.ceil(restantes),
        "segundos_de_turno": math.ceil(de_turno),
        "jugador": {
            **_luchador(estado.jugador, estado.vida_jugador),
            "defendiendo": estado.defendiendo,
        },
        "enemigo": rivales[estado.rival],
        "rival": estado.rival,
        "rivales": rivales,
        "sucesos": [cast(SucesoDeDuelo, dict(vars(suceso))) for suceso in estado.sucesos],
        "premio": partida.premio,
    }


def _encuentro(encuentro: Encuentro, *, con_mapa: bool) -> EncuentroEnEtapa:
    return {
        "enemigo": encuentro.enemigo.clave,
        "opcional": encuentro.opcional,
        "dialogo": encuentro.dialogo or None,
        "nombre": encuentro.enemigo.nombre,
        "descripcion": encuentro.enemigo.descripcion,
        "figura": encuentro.enemigo.figura,
        "ruta": list(recorrido(leer_ruta(encuentro.ruta))) if con_mapa else [],
    }


def _rival(estado: Duelo, puesto: int) -> EnemigoEnDuelo:
    rival, presente = estado.rivales[puesto], puesto == estado.rival
    vida = estado.vida_enemigo if presente else rival.vida * (puesto > estado.rival)
    return {
        **_luchador(rival, vida),
        "elementos": list(rival.elementos) if estado.conoce(puesto) else [],
        "golpe_fuerte": _golpe(rival.golpe_fuerte) if rival.golpe_fuerte else None,
        "anunciado": presente and estado.anunciado and estado.en_curso,
    }


def _golpe(golpe: reglas.GolpeFuerte) -> DatosDeGolpeFuerte:
    return {
        "nombre": golpe.nombre,
        "elemento": golpe.elemento,
        "control": golpe.control,
        "tras": golpe.tras,
    }


def _luchador(luchador: reglas.Personaje, vida: int) -> DatosDeLuchador:
    return {
        "nombre": luchador.nombre,
        "figura": luchador.figura,
        "nivel": luchador.nivel,
        "control": luchador.control,
        "habilidad": luchador.habilidad,
        "velocidad": luchador.velocidad,
        "vida": vida,
        "vida_maxima": luchador.vida,
        "elementos": list(luchador.elementos),
        "ataques": [
            {
                "nombre": ataque.nombre,
                "elemento": ataque.elemento,
                "vence_a": list(VENCE_A[ataque.elemento]),
            }
            for ataque in luchador.ataques
        ],
    }
