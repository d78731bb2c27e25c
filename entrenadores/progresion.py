"""Writing what a battle earns: experience, levels and evolutions."""

from collections.abc import Sequence

from entrenadores import catalogo, pokedex, reglas, sentencias
from nucleo.mensajes.batalla import ProgresoDePokemon


def dar_experiencia(entrenador_id: int, ids: Sequence[int], xp: int) -> list[ProgresoDePokemon]:
    """Give each of those Pokémon `xp`, and say what became of it."""
    vigente = catalogo.vigente()
    filas = sentencias.pokemon_con_id(entrenador_id, ids)
    informe: list[ProgresoDePokemon] = []
    for especie_id, nivel, id, experiencia in sorted(filas, key=lambda fila: ids.index(fila[2])):
        especie = vigente.por_id[especie_id]
        nuevo = reglas.progresar(vigente, especie, nivel, experiencia, xp)
        evolucion_id = nuevo.especie.id if nuevo.evoluciones else None
        sentencias.guardar_progreso(id, nuevo.nivel, nuevo.experiencia, evolucion_id)
        if nuevo.evoluciones:
            pokedex.recordar(entrenador_id, [especie.nombre, *nuevo.evoluciones[:-1]])
        informe.append(
            {
                "id": id,
                "especie": nuevo.especie.nombre,
                "especie_anterior": especie.nombre,
                "nivel": nuevo.nivel,
                "nivel_anterior": nivel,
                "experiencia": nuevo.experiencia,
                "experiencia_anterior": experiencia,
                "evoluciones": list(nuevo.evoluciones),
            }
        )
    return informe
