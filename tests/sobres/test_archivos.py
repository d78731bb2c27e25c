import pytest

from entrenadores.models import Especie
from nucleo.archivos import Origen
from sobres import validacion
from sobres.models import TipoDeSobre
from tests.apoyo.archivos import aceptado, exportado, rechazado

pytestmark = [pytest.mark.usefixtures("catalogo"), pytest.mark.lento(0.1)]
SUERTE = {"comun": 62.5, "raro": 30, "epico": 7.5}
BASICO = {"tipo": "basico", "precio": 75, "minimo": 3, "maximo": 5, "probabilidades": SUERTE}


def precios():
    return {sobre["tipo"]: sobre["precio"] for sobre in exportado("tienda.dat")["sobres"]}


@pytest.mark.parametrize(
    "documento",
    [
        {"formato": 1, "sobres": [BASICO]},
        [BASICO],
        BASICO,
        {"data": {"Tienda": {"sobres": [BASICO]}}, "version": "2"},
        {"lo_que_sea": [BASICO]},
        {"sobre_basico": {"precio": 75, **SUERTE}},
        {"tipos_de_sobre": {"Básico": {"costo": "75", "Probabilidades": [62.5, 30, 7.5]}}},
        {"7": {"nombre": "Sobre Básico", "precio": 75, "probabilidades": SUERTE}},
        [{**BASICO, "probabilidades": {"común": 0.625, "rara": 0.1 + 0.2, "épico": "0,075"}}],
        [{**BASICO, "probabilidades": {"COMUN": "62,5 %", "RARO": "30%", "EPICO": "7.5%"}}],
    ],
)
def test_cada_forma_de_la_tienda_da_el_mismo_resultado(documento):
    aceptado(documento)
    assert exportado("tienda.dat")["sobres"][0] == BASICO
    assert precios() == {"basico": 75, "avanzado": 250}


def test_lo_que_no_se_escribe_de_un_sobre_se_conserva():
    aceptado([{"tipo": "avanzado", "precio": 1}])
    assert TipoDeSobre.objects.get(tipo="avanzado").epico == 15


def test_se_listan_todos_los_problemas_y_no_entra_ni_lo_valido():
    problemas = rechazado(
        [
            {"tipo": "basico", "precio": 5, "probabilidades": {"comun": 60, "raro": 30}},
            {"tipo": "oro", "precio": 0},
            {**BASICO, "tipo": "plata", "minimo": 5, "maximo": 4},
            {"tipo": "avanzado", "precio": 7},
        ]
    )
    assert "«basico»: Las probabilidades suman 90" in problemas
    assert "«oro»: precio" in problemas
    assert "«plata»: El mínimo" in problemas


def test_omitir_invalidos_toma_el_resto_y_simular_no_toma_nada():
    documento = [{"tipo": "oro"}, {"tipo": "avanzado", "precio": 7}]
    informe = aceptado(documento, omitir_invalidos=True, simular=True)
    assert informe.cambios == ["sobre avanzado: precio 250 → 7"]
    assert precios()["avanzado"] == 250
    assert len(aceptado(documento, omitir_invalidos=True).problemas) == 1
    assert precios() == {"basico": 100, "avanzado": 7}


def test_un_sobre_que_falta_en_el_archivo_propio_se_retira_y_puede_volver():
    aceptado([BASICO], origen=Origen.EDICION)
    assert precios() == {"basico": 75}
    [retirado] = exportado("tienda.dat")["retirados"]
    aceptado({"sobres": [BASICO, retirado], "retirados": [retirado]}, origen=Origen.EDICION)
    assert precios() == {"basico": 75, "avanzado": 250}


def test_un_sobre_no_puede_sortear_una_rareza_vacia():
    Especie.objects.filter(rareza="epico").update(rareza="raro")
    assert "no hay especies de esa rareza" in rechazado([BASICO])


def test_el_catalogo_no_puede_vaciar_una_rareza_que_la_tienda_sortea():
    documento = exportado("pokemon.dat")
    for especie in documento["especies"]:
        especie["rareza"] = especie["rareza"].replace("epico", "raro")
    assert "ninguna especie de rareza epico" in rechazado(documento, omitir_invalidos=True)
    epicas = list(Especie.objects.filter(rareza="epico").values_list("pk", flat=True))
    assert validacion.problemas_al_cambiar(dict.fromkeys(epicas))
    assert not validacion.problemas_al_cambiar(dict.fromkeys(epicas[1:]))


def test_un_formato_del_futuro_se_rechaza():
    assert "Actualiza" in rechazado({"formato": 2, "sobres": [BASICO]})
