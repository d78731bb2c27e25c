"""`duelos.dat`, and the drawings that it names."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from duelos import arte
from duelos.archivos import Duelos
from duelos.esquemas.etapas import Etapa as EsquemaDeEtapa
from duelos.models import Enemigo, Etapa
from duelos.reglas.elementos import Elemento
from nucleo.archivos.informe import Informe, Origen
from nucleo.bd import cambios
from pokebatalla.carpeta import CATALOGO
from tests.apoyo.datos import de_serie
from tests.duelos.apoyo import importar

pytestmark = pytest.mark.lento(0.1)

DE_SERIE = (CATALOGO / "duelos.dat").read_bytes()


def editado(ruta, valor):
    """The shipped document with the value at `personajes.0.vida`, say, changed."""
    documento = lugar = de_serie("duelos.dat")
    *camino, ultimo = (int(paso) if paso.isdigit() else paso for paso in ruta.split("."))
    for paso in camino:
        lugar = lugar[paso]
    lugar[ultimo] = valor
    return documento


def test_exportar_lo_que_no_cambio_no_cambia_ni_un_byte(contenido):
    sello = cambios.sello("duelos.dat")
    informe = importar(de_serie("duelos.dat"))
    assert (informe.altas, informe.cambios, cambios.sello("duelos.dat")) == ([], [], sello)
    assert Duelos().exportar() == DE_SERIE


def test_la_exportacion_no_depende_del_orden_en_que_la_base_guarde_las_claves(contenido):
    for modelo, campos in (
        (Etapa, ("vecinos", "dialogos")),
        (Enemigo, ("ataques", "golpe_fuerte")),
    ):
        for fila in modelo.objects.values("pk", *campos):
            modelo.objects.filter(pk=fila.pop("pk")).update(
                **json.loads(json.dumps(fila, sort_keys=True))
            )
    assert Duelos().exportar() == DE_SERIE


def test_jugar_no_marca_el_archivo_y_editar_si(ana):
    sello = cambios.sello("duelos.dat")
    ana.terminar(ana.iniciar())
    assert cambios.sello("duelos.dat") == sello
    Etapa.objects.get(clave="ciudad").encuentros.update(ruta="9,5")
    assert cambios.sello("duelos.dat") != sello


def test_una_edicion_a_mano_se_lee_como_la_gente_escribe_y_llega_al_juego(ana):
    enemigo = {**de_serie("duelos.dat")["enemigos"][0], "vida": " 77 ", "elementos": "Agua"}
    enemigo = {clave.upper(): valor for clave, valor in enemigo.items() if clave != "clave"}
    informe = importar({"Enemigos": {"Salitre": enemigo}}, Informe(Origen.EDICION))
    assert informe.cambios == ["enemigo «salitre»: elementos y vida"]
    assert "lo que falta en el archivo no se borra: «candela»" in informe.avisos[0]
    rival = ana.iniciar()["enemigo"]
    assert (rival["vida"], rival["elementos"], Etapa.objects.count()) == (77, ["agua"], 5)


@pytest.mark.parametrize(
    ("ruta", "valor", "causa"),
    [
        ("personajes.0.vida", 0, "personaje «candela»: vida: debe estar entre 1 y 9999"),
        ("personajes.0.elementos", ["fuego", "Fuego"], "«fuego» está repetido"),
        ("personajes.0.elementos", ["fuego", "agua", "rayo"], "elementos: es demasiado largo"),
        ("personajes.0.ataques", [], "ataques: es demasiado corto"),
        ("personajes.0.ataques.1.nombre", "BRASA", "«BRASA» está repetido"),
        ("personajes.0.ataques.1.elemento", "auga", "¿Quisiste decir agua?"),
        ("personajes.0.nombre", "\x1b", "nombre: necesita alguna letra"),
        ("personajes.0.clave", "7", "clave: necesita alguna letra"),
        ("personajes.1.clave", "Candela", "son el mismo nombre repetido"),
        ("enemigos.0.nivel", 11, "nivel: debe estar entre 1 y 10"),
        ("enemigos.0.figura", "../iconos", "figura: «../iconos» no vale"),
        ("etapas.0.modo", "zonas", "¿Quisiste decir zona?"),
        ("etapas.0.mapa", [], "Falta el mapa"),
        ("etapas.0.mapa.2", "~~", "La fila 2 del mapa mide 2 y la fila 0 mide 26"),
        ("etapas.0.mapa.2", "?" * 26, "signo desconocido, '?', en 0,2"),
        ("etapas.0.mapa.2", "@" * 26, "necesita una salida (@), y solo una"),
        ("etapas.0.mapa.7", "~" * 26, "«salitre» pasa por 13,3, adonde no se puede llegar"),
        ("etapas.1.modo", "zona", "necesita una zona de duelo"),
        ("etapas.0.encuentros.0.enemigo", "salite", "¿Quisiste decir salitre?"),
        ("etapas.0.encuentros.0.opcional", True, "al menos un enemigo que no sea opcional"),
        ("etapas.0.encuentros.0.ruta", "", "Falta el lugar de «salitre»"),
        ("etapas.0.encuentros.0.ruta", "13;3", "escribe cada lugar como columna,fila"),
        ("etapas.1.encuentros.0.ruta", "9,4 16,5", "va en diagonal"),
        ("etapas.1.encuentros.0.ruta", "12,20 12,24", "pisa la salida del jugador"),
        ("etapas.0.vecinos.0.lugar", "11,15 12,15", "necesita un lugar, y solo uno"),
        ("etapas.0.vecinos.0.dialogo", "anselma", "No existe el diálogo «anselma»"),
        ("etapas.2.encuentros.0.dialogo", "blas", "Hablar con «hollin» no lleva al duelo"),
    ],
)
def test_un_error_se_explica_y_no_cambia_nada(contenido, ruta, valor, causa):
    documento = editado(ruta, valor)
    documento["enemigos"][-1]["vida"] += 1
    assert causa in " ".join(importar(documento).problemas)
    assert Duelos().exportar() == DE_SERIE


@given(
    st.sampled_from(list(EsquemaDeEtapa.model_fields)),
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.text(".@Z#, 12\n", max_size=8),
        lambda hijos: (
            st.lists(hijos, max_size=3)
            | st.dictionaries(st.sampled_from(["enemigo", "ruta", "clave", "texto"]), hijos)
        ),
    ),
)
def test_cualquier_valor_da_una_etapa_estable_o_una_explicacion(campo, valor):
    informe = Informe()
    etapa = EsquemaDeEtapa.validar(editado(f"etapas.2.{campo}", valor)["etapas"][2], "", informe)
    assert bool(informe.problemas) == (etapa is None)
    assert etapa is None or EsquemaDeEtapa.model_validate(etapa.model_dump()) == etapa


NECESARIOS = {
    "figuras": {"guardia", "golpe"}
    | {lado + paso for lado in ("frente", "espalda", "lado") for paso in ("", "_paso")},
    "epocas": {"fondo", "suelo", "suelo_2", "camino", "borde", "pasarela", "adorno", *"TofABCV"}
    | {"muro", "muro_alto", "cresta", "agua", "agua_2", "orilla"},
    "arte": {*Elemento, "escudo", "alerta", "charla", "flecha", "engranaje"},
}


@pytest.mark.parametrize("ruta", sorted(arte.CARPETA.rglob("*.json")), ids=lambda ruta: ruta.stem)
def test_cada_hoja_de_arte_esta_completa_y_solo_usa_su_paleta(ruta):
    hoja = json.loads(ruta.read_bytes())
    assert set(hoja["dibujos"]) == NECESARIOS[ruta.parent.name]
    assert all(re.fullmatch("#[0-9a-f]{6}", color) for color in hoja["paleta"].values())
    for filas in hoja["dibujos"].values():
        assert len(set(map(len, filas))) == 1
        assert set("".join(filas)) <= {".", *hoja["paleta"]}
