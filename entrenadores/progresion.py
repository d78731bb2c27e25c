"""Writing what a battle earns: experience, levels and evolutions."""

from collections.abc import Sequence

from entrenadores import catalogo, reglas
from nucleo.bd import sql
from nucleo.mensajes.batalla import ProgresoDePokemon


def dar_experiencia(entrenador_id: int, ids: Sequence[int], xp: int) -> list[ProgresoDePokemon]:
    """Give each of those Pokémon `xp`, and say what became of it."""
    vigente = catalogo.vigente()
    filas = sql.filas(
        "SELECT id, especie_id, nivel, experiencia FROM entrenadores_pokemon"
        f" WHERE entrenador_id = %s AND id IN ({sql.huecos(ids)})",
        *(entrenador_id, *ids),
    )
    informe: list[ProgresoDePokemon] = []
    for id, especie_id, nivel, experiencia in sorted(filas, key=lambda fila: ids.index(fila[0])):
        especie = vigente.por_id[especie_id]
        nuevo = reglas.progresar(vigente, especie, nivel, experiencia, xp)
        sql.anotar(
            "UPDATE entrenadores_pokemon SET especie_id = %s, nivel = %s, experiencia = %s"
            " WHERE id = %s",
            *(nuevo.especie.id, nuevo.nivel, nuevo.experiencia, id),
        )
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
