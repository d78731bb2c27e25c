import pytest

from tests.apoyo.jugar import MOVIL, EnNavegador


@pytest.fixture
def movil(abrir_pagina, cluster):
    # Drawing the idle animations with no GPU is most of what a test would cost.
    return lambda **opciones: EnNavegador(
        abrir_pagina(MOVIL, **{"reduced_motion": "reduce", **opciones}), cluster.urls[0]
    )
