"""The cheapest way to pair everyone, by rustworkx's blossom algorithm."""

from collections.abc import Sequence

# Two places in a list, and what it costs to pair them.
Arista = tuple[int, int, int]


def mas_barato(cuantos: int, aristas: Sequence[Arista]) -> list[tuple[int, int]]:
    """As many pairs as there can be, and of those sets the cheapest. All in ascending order."""
    import rustworkx  # Here, since it brings numpy, which most processes never need.

    techo = max((coste for _, _, coste in aristas), default=0) + 1
    grafo: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    grafo.add_nodes_from(range(cuantos))
    grafo.add_edges_from([(uno, otro, techo - coste) for uno, otro, coste in aristas])
    pares = rustworkx.max_weight_matching(grafo, max_cardinality=True, weight_fn=int)
    return sorted((min(par), max(par)) for par in pares)
