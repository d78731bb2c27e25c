from unittest.mock import AsyncMock, Mock

from batallas.nodo.jugador import Jugador
from batallas.nodo.porteria import CIERRE_POR_DESPLAZAMIENTO, Porteria


async def test_conciliar_no_echa_a_quien_acaba_de_entrar_de_nuevo_por_el_mismo_enchufe():
    """The database can show the new connection before the node has heard of its commit."""
    nodo = Mock(en_duda=False)
    porteria = Porteria(nodo)
    vuelve, desplazado = (Jugador(nodo, Mock(), "", "") for _ in range(2))
    vuelve.conexion, desplazado.conexion = 1, 2
    porteria._por_conexion.update({1: vuelve, 2: desplazado, 3: vuelve})
    nodo.base.consultar = AsyncMock(return_value={3: (7, True)})

    await porteria.conciliar()

    vuelve.enchufe.cerrar.assert_not_called()
    desplazado.enchufe.cerrar.assert_called_once_with(CIERRE_POR_DESPLAZAMIENTO)
