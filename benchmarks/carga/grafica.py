"""The comparison as an SVG chart: one panel a measure, one group of bars a load."""

from collections.abc import Iterator, Mapping

from benchmarks.carga.medida import Medida

Tabla = Mapping[int, Mapping[str, Medida]]
_PANELES = {
    "cpu_ms": "Server CPU per turn, ms (less is better)",
    "turnos_por_segundo": "Turns per second (more is better)",
    "p99_ms": "Turn latency p99, ms (less is better)",
    "memoria_mb": "Memory, MB (less is better)",
}
_COLORES = {
    "Pokebatalla": "#d6402f",
    "Pokebatalla, espejo": "#e8923a",
    "Showdown": "#3867b5",
    "daphne floor": "#9aa0a8",
}
_ANCHO, _BARRA, _MARGEN = 430, 16, 86


def cifra(valor: float) -> str:
    return f"{valor:,.0f}" if valor >= 100 else f"{valor:.1f}" if valor >= 10 else f"{valor:.2f}"


def dibujar(tabla: Tabla) -> str:
    alto = 46 + len(tabla) * (len(_COLORES) * _BARRA + 12)
    trazos = ['<rect width="100%" height="100%" fill="#fff"/>']
    for n, (nombre, color) in enumerate(_COLORES.items()):
        trazos.append(f'<rect x="{16 + 160 * n}" y="14" width="12" height="12" fill="{color}"/>')
        trazos.append(f'<text x="{34 + 160 * n}" y="25">{nombre}</text>')
    for n, (campo, titulo) in enumerate(_PANELES.items()):
        origen = f"translate({16 + n % 2 * _ANCHO} {56 + n // 2 * alto})"
        trazos += [f'<g transform="{origen}">', *_panel(tabla, campo, titulo), "</g>"]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {2 * _ANCHO + 16} {2 * alto + 36}"'
        ' font-family="sans-serif" font-size="12" fill="#1d2330">\n'
        + "\n".join(trazos)
        + "\n</svg>\n"
    )


def _panel(tabla: Tabla, campo: str, titulo: str) -> Iterator[str]:
    yield f'<text font-weight="bold" font-size="13">{titulo}</text>'
    mayor = max(getattr(medida, campo) for fila in tabla.values() for medida in fila.values())
    y = 14
    for batallas, fila in tabla.items():
        yield f'<text y="{y + _BARRA + 12}">{batallas} battle{"s" * (batallas > 1)}</text>'
        for nombre, medida in fila.items():
            valor = getattr(medida, campo)
            largo = max(1, round((_ANCHO - _MARGEN - 70) * valor / mayor))
            color = _COLORES[nombre]
            yield f'<rect x="{_MARGEN}" y="{y}" width="{largo}" height="14" fill="{color}"/>'
            yield f'<text x="{_MARGEN + largo + 5}" y="{y + 11}">{cifra(valor)}</text>'
            y += _BARRA
        y += 12
