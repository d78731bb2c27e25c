"""Which tests `--rapido` leaves out, and which files the workers start with.

Both come from a rough cost, which a test's fixtures give, or its file's path.
One that is slow for another reason says so: `@pytest.mark.lento(seconds)`.
"""

from collections import Counter
from functools import cache

import pytest

from pokebatalla.lanzador.temporal import ClusterTemporal

# The fixtures that start other programs, and the seconds that a test with one tends to take.
_SEGUNDOS = {
    "_cluster_compartido": 0.5,
    "abrir_consola": 6,
    "_con_postgres": 4,
    "_con_sqlite": 4,
    "cluster_propio": 6,
    "firefox": 10,
    "playwright": 4,
    "postgres": 4,
}
# The same for faults, for pages and HTTP, for importing files, and for the ring's processes.
_SEGUNDOS_POR_RUTA = {
    "fallos/*": 3,
    **dict.fromkeys(["administracion/*", "aulas/*", "web/*"], 0.3),
    **dict.fromkeys(["test_admin.py", "test_api.py", "test_edicion.py", "test_web.py"], 0.3),
    **dict.fromkeys(["archivos/*", "test_archivo*.py"], 0.2),
    **dict.fromkeys(["bots/test_en_linea.py", "bots/test_faltas.py", "bots/test_ring.py"], 0.2),
}
_SEGUNDOS_DE_UNA_RAPIDA = 0.05


def pytest_addoption(parser):
    parser.addoption("--rapido", action="store_true", help="only the tests that take least")


def pytest_configure(config):
    config.addinivalue_line("markers", "lento(seconds): left out of --rapido, and started early")


@cache
def _coste_por_ruta(ruta):
    return max((s for patron, s in _SEGUNDOS_POR_RUTA.items() if ruta.match(patron)), default=0)


def _coste(prueba):
    """Zero for a quick test."""
    if marca := prueba.get_closest_marker("lento"):
        return marca.args[0]
    minimo = _coste_por_ruta(prueba.path)
    return max([minimo, *(_SEGUNDOS.get(nombre, 0) for nombre in prueba.fixturenames)])


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("rapido"):
        config.hook.pytest_deselected(items=[prueba for prueba in items if _coste(prueba)])
        items[:] = [prueba for prueba in items if not _coste(prueba)]
    # Workers take whole files, in this order. A long one taken last would leave the others idle.
    if hasattr(config, "workerinput"):
        por_archivo = Counter()
        for prueba in items:
            por_archivo[prueba.path] += _coste(prueba) or _SEGUNDOS_DE_UNA_RAPIDA
        items.sort(key=lambda prueba: (-por_archivo[prueba.path], prueba.path))


@pytest.fixture(scope="session", autouse=True)
def _sin_clusters_si_hay_prisa(pytestconfig):
    """For the tests that start one by themselves."""
    with pytest.MonkeyPatch.context() as parche:
        if pytestconfig.getoption("rapido"):
            parche.setattr(ClusterTemporal, "__init__", lambda *_, **__: pytest.skip("--rapido"))
        yield
