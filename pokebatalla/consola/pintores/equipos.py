"""Teams."""

from rich.text import Text

from nucleo.mensajes.equipos import (
    BORRAR_EQUIPO,
    CREAR_EQUIPO,
    EDITAR_EQUIPO,
    LISTAR_EQUIPOS,
    SELECCIONAR_EQUIPO,
    USAR_EQUIPO,
    DatosDeEquipo,
    EquipoBorrado,
    Equipos,
    UnEquipo,
)
from pokebatalla.consola.figuras import lista_breve, nombre
from pokebatalla.consola.piezas import BIEN, MAL, exito, frase
from pokebatalla.consola.pintores import Contexto, Dibujo, Palabras, palabras, pintor


def resumen_de_equipo(equipo: DatosDeEquipo) -> Text:
    partes = [lista_breve(equipo["pokemon"])] if equipo["pokemon"] else []
    partes += [Text(f"falta #{p['id']} {nombre(p['especie'])}", MAL) for p in equipo["faltan"]]
    return Text(", ").join(partes)


def _confirmar(equipo: DatosDeEquipo, hecho: str) -> Dibujo:
    yield exito("Equipo ", (f"{equipo['nombre']} " if equipo["nombre"] else "", "bold"), hecho)
    yield Text("  ") + resumen_de_equipo(equipo)


@pintor(CREAR_EQUIPO, EDITAR_EQUIPO)
def guardar(datos: UnEquipo, contexto: Contexto) -> Dibujo:
    equipo = datos["equipo"]
    yield from _confirmar(equipo, "guardado:")
    if not equipo["cargado"]:
        contexto.consejo = f"Cárgalo para tus batallas: `usar_equipo {equipo['nombre']}`"


@pintor(USAR_EQUIPO, SELECCIONAR_EQUIPO)
def cargar(datos: UnEquipo, contexto: Contexto) -> Dibujo:
    yield from _confirmar(datos["equipo"], "cargado y listo para el combate:")


@pintor(BORRAR_EQUIPO)
def borrar(datos: EquipoBorrado, contexto: Contexto) -> Dibujo:
    yield exito(f"Equipo {datos['nombre']} borrado. Sus Pokémon siguen en tu inventario.")


@pintor(LISTAR_EQUIPOS)
def listar(datos: Equipos, contexto: Contexto) -> Dibujo:
    if not datos["equipos"]:
        yield frase("No tienes equipos guardados. Crea uno: `crear_equipo <nombre> <p1,p2,p3>`")
        return
    for equipo in datos["equipos"]:
        yield Text.assemble(
            (equipo["nombre"] or "(sin nombre)", "bold"),
            (" (cargado)" if equipo["cargado"] else "", BIEN),
            ("" if equipo["completo"] else " (incompleto)", MAL),
        )
        yield Text("  ") + resumen_de_equipo(equipo)


@palabras("equipo", LISTAR_EQUIPOS)
def guardados(datos: Equipos, contexto: Contexto) -> Palabras:
    return [
        (equipo["nombre"], ", ".join(nombre(p["especie"]) for p in equipo["pokemon"]))
        for equipo in datos["equipos"]
        if equipo["nombre"]
    ]
