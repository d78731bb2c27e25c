import json

import pytest

from duelos.archivos import Duelos
from duelos.models import Enemigo, Etapa, Personaje
from pokebatalla.carpeta import CATALOGO
from tests.apoyo.administracion import con_permisos
from tests.duelos.apoyo import abrir_hasta, importar

DE_SERIE = (CATALOGO / "duelos.dat").read_bytes()
pytestmark = [pytest.mark.usefixtures("contenido"), pytest.mark.lento(0.3)]


def uno(clave):
    return next(o for m in (Personaje, Enemigo, Etapa) for o in m.objects.filter(clave=clave))


def exigir_que_se_reimporte_igual():
    informe = importar(json.loads(Duelos().exportar()))
    assert (informe.problemas, informe.cambios) == ([], [])


@pytest.mark.parametrize("clave", ["candela", "relojero", "neon", "ferrocarril", "hoy"])
def test_guardar_sin_tocar_nada_no_cambia_el_archivo(profe, clave):
    assert "Se guardó" in profe.ficha(uno(clave)).enviar().texto
    assert Duelos().exportar() == DE_SERIE


def test_lo_editado_llega_al_siguiente_duelo_y_al_archivo(profe, ana):
    profe.ficha(uno("candela")).enviar(ataques="Fragua:  Fuego\r\n\r\nMartillo: metal", vida=120)
    profe.ficha(uno("salitre")).enviar(segundo_elemento="agua", golpe_control=99, clave="otra")
    duelo = ana.iniciar()
    assert [ataque["nombre"] for ataque in duelo["jugador"]["ataques"]] == ["Fragua", "Martillo"]
    assert (duelo["jugador"]["vida"], duelo["enemigo"]["elementos"]) == (120, ["metal", "agua"])
    assert uno("salitre").golpe_fuerte["control"] == 99
    exigir_que_se_reimporte_igual()


def test_una_etapa_nueva_se_crea_con_sus_enemigos_y_se_puede_ganar(profe, ana):
    datos = {"clave": "El Mañana", "nombre": "Mañana", "orden": 6, "epoca": "hoy", "modo": "zona"}
    datos |= {"mapa": "@..Z.\r\n.....", "nivel": 10, "encuentros-0-ruta": " 4 , 0 "}
    datos |= {"dialogos": '[{"Clave": "Hola", "texto": "Buenas."}]'}
    datos |= {
        "vecinos": '[{"nombre": "Eva", "figura": "vecina", "lugar": "1,1", "dialogo": "hola"}]'
    }
    datos["encuentros-0-enemigo"] = uno("neon").pk
    assert "Se guardó" in profe.abrir("duelos/etapa/add/").enviar(**datos).texto
    exigir_que_se_reimporte_igual()
    abrir_hasta("ana", "hoy")
    ana.terminar(ana.iniciar("hoy"))
    assert ana.get("duelos/etapas/el_manana").json()["encuentros"][0]["ruta"] == [[4, 0]]
    assert ana.terminar(ana.iniciar("el_manana"))["premio"] == 50


@pytest.mark.parametrize(
    ("clave", "cambios", "causa"),
    [
        ("candela", {"vida": 0}, "Debe estar entre 1 y 9999"),
        ("candela", {"vida": -5}, "mayor o igual a 0"),
        ("candela", {"segundo_elemento": "fuego"}, "«fuego» está repetido"),
        ("candela", {"ataques": "Brasa"}, "A «Brasa» le falta «: elemento»"),
        ("candela", {"ataques": "Brasa: fuegp"}, "¿Quisiste decir fuego?"),
        ("salitre", {"nivel": 11}, "Debe estar entre 1 y 10"),
        ("salitre", {"golpe_control": ""}, "Falta este campo"),
        ("salitre", {"golpe_nombre": ""}, "Falta este campo"),
        ("colonia", {"mapa": "@.\n..."}, "La fila 1 del mapa mide 3"),
        ("colonia", {"mapa": "@.Z"}, "adonde no se puede llegar"),
        ("colonia", {"dialogos": "[{"}, "línea 1"),
        ("colonia", {"dialogos": "[]"}, "No existe el diálogo «anselmo»"),
        ("colonia", {"vecinos": '{"a": 1.5}'}, "Debe ser una lista"),
        ("colonia", {"encuentros-0-DELETE": "on"}, "al menos un enemigo que no sea opcional"),
        ("colonia", {"encuentros-0-ruta": "0,0"}, "«salitre» pasa por 0,0"),
    ],
)
def test_una_edicion_invalida_se_explica_y_no_se_guarda(profe, clave, cambios, causa):
    assert causa.lower() in profe.ficha(uno(clave)).enviar(**cambios).texto.lower()
    assert Duelos().exportar() == DE_SERIE


def test_una_clave_repetida_se_rechaza_aunque_se_escriba_distinto(profe):
    datos = {"clave": "CANDELA", "nombre": "Otra", "figura": "chico", "elemento": "agua"}
    assert (
        "Ya existe" in profe.abrir("duelos/personaje/add/").enviar(**datos, ataques="A: agua").texto
    )


def test_no_se_borra_un_enemigo_en_uso_ni_el_ultimo_personaje(profe):
    assert "Capitán Salitre sale en Colonia" in profe.eliminar(uno("salitre")).texto
    lista = profe.abrir("duelos/personaje/")
    assert "se quedaría sin personajes" in lista.aplicar("delete_selected", lista.filas).texto
    assert Duelos().exportar() == DE_SERIE
    profe.eliminar(uno("colonia"))
    profe.eliminar(uno("salitre"))
    assert (Etapa.objects.count(), Enemigo.objects.filter(clave="salitre").count()) == (4, 0)


def test_quien_solo_puede_editar_etapas_pasa_por_la_misma_validacion():
    pagina = con_permisos("change_etapa").ficha(uno("colonia"))
    assert "adonde no se puede llegar" in pagina.enviar(mapa="@.Z").texto


@pytest.mark.parametrize("clave", ["candela", "salitre", "colonia"])
def test_quien_solo_puede_mirar_ve_la_ficha(clave):
    auxiliar = con_permisos("view_personaje", "view_enemigo", "view_etapa")
    assert uno(clave).nombre in auxiliar.ficha(uno(clave)).texto


@pytest.mark.parametrize("desde_el_archivo", [True, False])
def test_una_etapa_abierta_en_otra_pestana_no_pisa_sus_enemigos(profe, desde_el_archivo):
    def enemigo():
        return uno("colonia").encuentros.first().enemigo.clave

    una, otra = profe.ficha(uno("colonia")), profe.ficha(uno("colonia"))
    if desde_el_archivo:
        documento = json.loads(DE_SERIE)
        documento["etapas"][0]["encuentros"][0]["enemigo"] = "neon"
        assert importar(documento).cambios
    else:
        profe.ficha(uno("colonia")).enviar(**{"encuentros-0-enemigo": uno("neon").pk})
    assert "Se guardó" in una.enviar(nivel=2).texto
    assert (uno("colonia").nivel, enemigo()) == (2, "neon")
    cambio = {"encuentros-0-enemigo": uno("relojero").pk}
    rechazo = otra.enviar(lugar="Un muelle", **cambio)
    assert "cambió los enemigos mientras editabas" in rechazo.texto and enemigo() == "neon"
    assert "Se guardó" in rechazo.enviar(**cambio).texto
    assert (uno("colonia").nivel, uno("colonia").lugar, enemigo()) == (2, "Un muelle", "relojero")
