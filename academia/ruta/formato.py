"""A day's route as JSON, in the database and in `academia.dat` alike. Pure."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from academia.ruta.trazado import Giro, Trazado
from entrenadores import efectos
from entrenadores.fichas import Catalogo, FichaDeEspecie, FichaDeMovimiento

FORMATO = 1
_ESTADISTICAS = ("salud_base", "ataque_base", "defensa_base", "velocidad_base")


def escribir(trazado: Trazado) -> dict[str, Any]:
    especies = trazado.catalogo.especies.values()
    movimientos = {m.nombre: m for especie in especies for m in especie.movimientos}
    return {
        "formato": FORMATO,
        "dia": trazado.dia.isoformat(),
        "giro": trazado.giro.value,
        "tipo": trazado.tipo,
        "prestados": list(trazado.prestados),
        "rivales": list(map(list, trazado.rivales)),
        "especies": [
            {
                "especie": especie.nombre,
                "tipos": list(especie.tipos),
                "rareza": especie.rareza,
                "base": [getattr(especie, campo) for campo in _ESTADISTICAS],
                "movimientos": [movimiento.nombre for movimiento in especie.movimientos],
            }
            for especie in especies
        ],
        "movimientos": [
            {**m.datos_tacticos(), "efectos": efectos.escribir(m.efectos)}
            for m in movimientos.values()
        ],
        "tabla": trazado.catalogo.tabla,
    }


def leer(documento: Mapping[str, Any]) -> Trazado:
    """It trusts the document: only the importer validates."""
    movimientos = {
        m["nombre"]: FichaDeMovimiento(**{**m, "efectos": efectos.leer(m["efectos"])})
        for m in documento["movimientos"]
    }
    especies = {
        e["especie"]: FichaDeEspecie(
            id=0,
            numero=None,
            nombre=e["especie"],
            tipos=tuple(e["tipos"]),
            salud_base=e["base"][0],
            ataque_base=e["base"][1],
            defensa_base=e["base"][2],
            velocidad_base=e["base"][3],
            rareza=e["rareza"],
            movimientos=tuple(movimientos[nombre] for nombre in e["movimientos"]),
            evolucion_a=None,
            nivel_evolucion=None,
        )
        for e in documento["especies"]
    }
    return Trazado(
        date.fromisoformat(documento["dia"]),
        Giro(documento["giro"]),
        documento["tipo"],
        tuple(documento["prestados"]),
        tuple(map(tuple, documento["rivales"])),
        Catalogo(especies, documento["tabla"]),
    )
