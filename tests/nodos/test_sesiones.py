from unittest.mock import AsyncMock, Mock

from nodos.conexion import ConexionDeJugador
from nodos.sesiones import CIERRE_POR_DESPLAZAMIENTO, Sesiones
from nucleo.web.canal import LOCAL


async def test_conciliar_no_echa_a_quien_acaba_de_entrar_de_nuevo_por_el_mismo_enchufe():
    """The database can show the new connection before the node has heard of its commit."""
    nodo = Mock(latido_atrasado=False, partes={})
    sesiones = Sesiones(nodo)
    vuelve, desplazado = (ConexionDeJugador(nodo, Mock(), "", LOCAL) for _ in range(2))
    vuelve.conexion, desplazado.conexion = 1, 2
    sesiones._por_conexion.update({1: vuelve, 2: desplazado, 3: vuelve})
    nodo.base.leer = AsyncMock(return_value=False)
    nodo.base.consultar = AsyncMock(return_value={3: (7, True)})

    await sesiones.conciliar()

    vuelve.enchufe.cerrar.assert_not_called()
    desplazado.enchufe.cerrar.assert_called_once_with(CIERRE_POR_DESPLAZAMIENTO)
