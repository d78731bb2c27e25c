"""Which tests a run takes, and which files the workers start with.

`--rapido` and the order come from a rough cost, which a test's fixtures give.
One that is slow for another reason says so: `@pytest.mark.lento(seconds)`.
"""

from collections import Counter
from itertools import filterfalse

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
    "banco": 4,
    "en_caja": 0.3,
    # Those of pages, and of importing files.
    **dict.fromkeys(["carpeta_nueva", "client", "de_serie", "marta", "profe"], 0.3),
}
_SEGUNDOS_DE_UNA_RAPIDA = 0.05


def pytest_addoption(parser):
    parser.addoption("--rapido", action="store_true", help="only the tests that take least")
    parser.addoption("--todo", action="store_true", help="the tests marked `largo` too")


def pytest_configure(config):
    config.addinivalue_line("markers", "lento(seconds): left out of --rapido, and started early")
    config.addinivalue_line("markers", "largo: run only with --todo, or when a path is given")


def _coste(prueba):
    """Zero for a quick test."""
    marca = prueba.get_closest_marker("lento")
    return max([marca.args[0] if marca else 0, *(_SEGUNDOS.get(n, 0) for n in prueba.fixturenames)])


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    rapido = config.getoption("rapido")
    todo = config.getoption("todo") or config.args_source is pytest.Config.ArgsSource.ARGS

    def sobra(prueba):
        return (rapido and _coste(prueba)) or (not todo and prueba.get_closest_marker("largo"))

    config.hook.pytest_deselected(items=list(filter(sobra, items)))
    items[:] = filterfalse(sobra, items)
    # Workers take whole files, in this order. A long one taken last would leave the others idle.
    if hasattr(config, "workerinput"):
        por_archivo = Counter()
        for prueba in items:
            por_archivo[prueba.path] += _coste(prueba) or _SEGUNDOS_DE_UNA_RAPIDA
        # The fault tests go together, so that their clusters stop and leave the CPU to the rest.
        items.sort(key=lambda p: (p.path.parent.name != "fallos", -por_archivo[p.path], p.path))


@pytest.fixture(scope="session", autouse=True)
def _sin_clusters_si_hay_prisa(pytestconfig):
    """For the tests that start one by themselves."""
    with pytest.MonkeyPatch.context() as parche:
        if pytestconfig.getoption("rapido"):
            parche.setattr(ClusterTemporal, "__init__", lambda *_, **__: pytest.skip("--rapido"))
        yield
