from hypothesis import given
from hypothesis import strategies as st

from nodos.cluster import LATIDOS_PARA_EXPULSAR, Miembro, Sospechas
from nodos.enlace import Enlace

_PASOS = st.tuples(
    st.sampled_from(["poner", "poner", "enviar", "entregar", "perder", "duplicar", "adelantar"]),
    st.sampled_from([0, 1]),
)


@given(st.lists(_PASOS, max_size=80))
def test_todo_llega_una_vez_y_en_orden_haga_lo_que_haga_el_cable(pasos):
    enlaces, cables = (Enlace(), Enlace()), ([], [])
    puestos, llegados = ([], []), ([], [])

    def dar(paso, lado):
        cable = cables[lado]
        if paso == "poner":
            puestos[lado].append([len(puestos[lado])])
            enlaces[lado].poner(puestos[lado][-1])
        elif paso == "enviar":
            cable.append(enlaces[lado].preparar_lote())
        elif cable and paso == "entregar":
            llegados[lado].extend(enlaces[1 - lado].recibir_lote(cable.pop(0))[0])
        elif cable and paso == "perder":
            cable.pop(0)
        elif cable and paso == "duplicar":
            cable.append(cable[0])
        elif cable and paso == "adelantar":
            cable.insert(0, cable.pop())
        assert llegados[lado] == puestos[lado][: len(llegados[lado])]

    for paso in pasos:
        dar(*paso)
    for lado in (0, 1) * 3:  # Three heartbeats over a wire that works again.
        dar("enviar", lado)
        while cables[lado]:
            dar("entregar", lado)
    assert llegados == puestos
    assert [enlace.preparar_lote()["mensajes"] for enlace in enlaces] == [[], []]


def test_solo_se_sospecha_del_nodo_que_deja_pasar_seis_latidos_seguidos():
    sospechas = Sospechas()
    veredictos = [
        sospechas.observar([Miembro(1, "lento", "", latido // 5), Miembro(2, "quieto", "", 0)])
        for latido in range(20)
    ]
    assert not any(veredictos[:LATIDOS_PARA_EXPULSAR])
    assert {m.nombre for v in veredictos[LATIDOS_PARA_EXPULSAR:] for m in v} == {"quieto"}
