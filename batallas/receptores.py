"""What rooms and battles do when a trainer's Pokémon are about to move, or a team is loaded."""

from typing import Any

from django.dispatch import receiver

from batallas import propositos, renombre
from batallas.encuentros import rivales, salas
from batallas.models import Puesto
from batallas.reglamentos import leer_instantanea
from entrenadores import rotulos, senales
from entrenadores.reglas import Ejemplar
from nodos.conexion import ConexionDeJugador
from nucleo.errores import ErrorDeJuego


@receiver(senales.antes_de_soltar)
def retener_al_que_combate(entrenador_id: int, ejemplar: Ejemplar, **_: Any) -> None:
    puestos = Puesto.objects.filter(pk=entrenador_id, batalla__isnull=False)
    columnas = "lado", "batalla__proposito", "batalla__instantanea"
    for lado, proposito, instantanea in puestos.values_list(*columnas):
        if propositos.de(proposito).presta:
            continue
        if any(p.id == ejemplar.id for p in leer_instantanea(instantanea).equipos[lado]):
            raise ErrorDeJuego(
                "pokemon_en_batalla",
                f"{rotulos.rotulo(ejemplar.especie)} #{ejemplar.id} está en una batalla. "
                "Inténtalo cuando termine.",
            )


@receiver(senales.equipo_cargado)
def avisar_a_la_sala(sesion: ConexionDeJugador, **_: Any) -> None:
    if sala := salas.para_cambiar(sesion.entrenador_id):
        salas.anunciar(sesion.nodo, sala, "listo", sesion.usuario)
    rivales.medir_de_nuevo(sesion.entrenador_id, sesion.usuario)


@receiver(senales.renombrado)
def renombrar_en_sus_batallas(entrenador_id: int, antes: str, ahora: str, **_: Any) -> None:
    renombre.renombrar(entrenador_id, antes, ahora)
