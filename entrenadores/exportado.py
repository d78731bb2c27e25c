"""The catalogue from a `pokemon.dat` as the server writes it, for what runs with no database."""

from collections.abc import Mapping
from typing import Any

from entrenadores import efectos
from entrenadores.fichas import Catalogo, FichaDeEspecie, FichaDeMovimiento


def catalogo_de(documento: Mapping[str, Any]) -> Catalogo:
    """A species' id is its place in the file. It trusts the file: only the importer validates."""
    movimientos = {
        m["nombre"]: FichaDeMovimiento(
            m["nombre"],
            m["tipo"],
            m.get("poder", 0),
            m["precision"],
            m["prioridad"],
            efectos.leer(m["efectos"]),
            m["usos"],
        )
        for m in (*documento["movimientos"], *documento["movimientos_de_apoyo"])
    }
    especies = {
        e["especie"]: FichaDeEspecie(
            id=puesto,
            numero=e["numero"],
            nombre=e["especie"],
            tipos=tuple(e["tipos"]),
            salud_base=e["salud_base"],
            ataque_base=e["ataque_base"],
            defensa_base=e["defensa_base"],
            velocidad_base=e["velocidad_base"],
            rareza=e["rareza"],
            movimientos=tuple(movimientos[nombre].clasico() for nombre in e["movimientos"]),
            evolucion_a=e["evolucion_a"],
            nivel_evolucion=e["nivel_evolucion"],
            movimientos_tacticos=tuple(
                movimientos[nombre] for nombre in e["movimientos_tacticos"] or e["movimientos"]
            ),
        )
        for puesto, e in enumerate(documento["especies"], 1)
    }
    return Catalogo(especies, documento["tipos"])
