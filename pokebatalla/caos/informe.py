"""What the run prints. The tables are Markdown, to be pasted into the docs."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import median

from pokebatalla.caos import pausas
from pokebatalla.caos.auditoria.evidencia import Evidencia
from pokebatalla.caos.fallos import TIPOS

_HALLAZGOS_A_LA_VISTA = 8


def redactar(evidencia: Evidencia, hallazgos: Mapping[str, Sequence[str]]) -> str:
    partes = [_cifras(evidencia), _tiempos(evidencia), _auditoria(hallazgos)]
    return "\n\n".join(filter(None, map("\n".join, partes)))


def _cifras(evidencia: Evidencia) -> Iterator[str]:
    testimonios, partidas = evidencia.testimonios, evidencia.partidas.values()
    hechas = Counter(r.verbo for r in testimonios.respuestas if not r.error)
    variantes = Counter(partida.variante for partida in partidas)
    cifras = {
        "Duración": f"{testimonios.duracion:.0f} s",
        "Fallos": len(testimonios.fallos),
        "Jugadores": len(evidencia.base.cuentas),
        "Batallas": len(partidas),
        "… de práctica": sum(bool(partida.bot) for partida in partidas),
        **{f"… en {nombre}": n for nombre, n in sorted(variantes.items())},
        "… con turnos de 5 s o menos": sum(partida.tiempo_turno <= 5 for partida in partidas),
        "Torneos": len(evidencia.base.torneos),
        "… y sus cruces": len(evidencia.base.cruces),
        "… con un jugador que deja de elegir": len(testimonios.plantones),
        "… y jugadores que se van": hechas["salir_torneo"],
        "Turnos": sum(len(partida.posiciones) - 1 for partida in partidas),
        "Sobres abiertos": hechas["abrir_sobre"],
        "Pokémon liberados": hechas["liberar"],
        "Intercambios": len(evidencia.base.intercambios),
        "Reconexiones": testimonios.eventos["reconectado"],
        "Respuestas recibidas": len(testimonios.respuestas),
        "Eventos recibidos": testimonios.eventos.total(),
    }
    return _tabla(["Ensayo", "Total"], [[nombre, str(n)] for nombre, n in cifras.items()])


def _tiempos(evidencia: Evidencia) -> Iterator[str]:
    medidas, filas = pausas.medir(evidencia.testimonios), []
    for tipo in TIPOS.values():
        if esperas := medidas.get(tipo.nombre):
            plazo = tipo.plazo
            tardios = [f"{plazo} s", str(sum(e > plazo for e in esperas))] if plazo else ["–", "–"]
            segundos = [f"{s:.1f} s".replace(".", ",") for s in (median(esperas), max(esperas))]
            filas.append([tipo.descripcion, str(len(esperas)), *segundos, *tardios])
    if filas:
        cabecera = ["Fallo", "Veces", "Pausa mediana", "Peor pausa", "Plazo", "Fuera de plazo"]
        yield from _tabla(cabecera, filas)


def _auditoria(hallazgos: Mapping[str, Sequence[str]]) -> Iterator[str]:
    yield from _tabla(["Auditoría", "Hallazgos"], [[q, str(len(h))] for q, h in hallazgos.items()])
    for que, hallados in hallazgos.items():
        if hallados:
            yield f"\nNo se cumple: {que}"
            yield from (f"  - {hallado}" for hallado in hallados[:_HALLAZGOS_A_LA_VISTA])
            if len(hallados) > _HALLAZGOS_A_LA_VISTA:
                yield f"  … y {len(hallados) - _HALLAZGOS_A_LA_VISTA} más."
    if not any(hallazgos.values()):
        yield "\nNada se perdió, nada se duplicó, y nadie perdió un turno por un fallo."


def _tabla(cabecera: list[str], filas: list[list[str]]) -> Iterator[str]:
    anchos = [max(map(len, columna)) for columna in zip(cabecera, *filas, strict=True)]
    raya = ["-" * anchos[0], *("-" * (ancho - 1) + ":" for ancho in anchos[1:])]
    for primera, *resto in (cabecera, raya, *filas):
        celdas = [primera.ljust(anchos[0]), *map(str.rjust, resto, anchos[1:])]
        yield f"| {' | '.join(celdas)} |"
