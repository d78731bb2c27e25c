import json
import re
from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders

from laberintos import imagenes
from laberintos.models import Imagen, Laberinto
from nucleo.archivos import Informe, Origen, importar_contenido, registrados
from pokebatalla.carpeta import CATALOGO
from tests.apoyo.datos import de_serie as documento_de_serie
from tests.laberintos.apoyo import celda, foto


def exportar():
    return registrados()["laberintos.dat"].exportar()


def importar(documento, **opciones):
    return importar_contenido(json.dumps(documento).encode(), Informe(**opciones))


def test_exportar_lo_que_no_cambio_no_cambia_un_byte(juan, ana):
    ana.iniciar()
    juan.cambiar("casona", nombre="Otra")
    juan.cambiar("casona", nombre="La casona de la tía Eulalia")
    assert exportar() == (CATALOGO / "laberintos.dat").read_bytes()
    assert importar_contenido(exportar()).iguales == 3


def test_el_ejemplo_es_el_del_enunciado():
    def resumir(accion):
        sigue = f" > {resumir(accion['habilita'])}" if "usar" in accion else ""
        return next(iter(accion.values())) + sigue

    ejemplo = documento_de_serie("laberintos.dat")["laberintos"][0]
    assert (ejemplo["nombre"], ejemplo["inicial"], ejemplo["final"]) == ("Ejemplo", "0", "8")
    assert {
        h["nombre"]: ", ".join(map(resumir, h["acciones"])) for h in ejemplo["habitaciones"]
    } == {
        "0": "1, 2",
        "1": "0, 3, llave mística",
        "2": "0, piedra",
        "3": "1, 6, llave mística > 4",
        "4": "3, 7, piedra > punta de pala",
        "5": "5, clavos",
        "6": "3, punta de pala > 9, llave mística > 5",
        "7": "4, madera",
        "8": "9",
        "9": "6, madera > 8",
    }


def test_todo_lo_de_serie_tiene_descripcion_y_un_dibujo_que_existe():
    for laberinto in documento_de_serie("laberintos.dat")["laberintos"]:
        for parte in (laberinto, *laberinto["habitaciones"]):
            dibujo = finders.find(
                f"laberintos/escenas/{parte['imagen'].removeprefix('escena:')}.svg"
            )
            assert parte["descripcion"] and ElementTree.parse(dibujo).getroot().tag.endswith("svg")


def con_accion(accion):
    laberinto = celda()
    laberinto["habitaciones"][0]["acciones"].append(accion)
    return laberinto


@pytest.mark.parametrize(
    ("laberinto", "causa"),
    [
        (con_accion({"ir": "Pario"}), "«Celda» lleva a «Pario», que no existe.*decir Patio"),
        (con_accion({"usar": "x", "habilita": {"ir": "Luna"}}), "«Luna», que no existe"),
        (con_accion({"usar": "llave"}), "falta «habilita»"),
        (con_accion({"ir": "Patio", "agarrar": "x"}), "uno solo de estos campos"),
        (con_accion({"salir": True}), "La de salir no se escribe"),
        (celda(inicial="Sótano"), "la inicial es «Sótano», que no existe"),
        (celda(habitaciones=[{"nombre": "Celda"}, {"nombre": "CÉLDA"}]), "hay 2 habitaciones"),
        (celda(habitaciones=[{"nombre": n} for n in range(201)]), "máximo: 200"),
        (celda(imagen="../secreto.key"), "sin carpetas"),
        (celda(nombre=" "), "está vacío"),
    ],
)
def test_un_laberinto_invalido_se_explica_y_no_cambia_nada(de_serie, laberinto, causa):
    antes = exportar()
    informe = importar({"laberintos": [celda(clave="buena"), laberinto]})
    assert re.search(causa, "\n".join(informe.problemas)), informe.problemas
    assert exportar() == antes


def test_se_lee_como_lo_escribe_una_persona(db):
    salas = [{"Nombre": 1, "Acciones": [{"Ir a": "SALON"}]}, {"nombre": "Salón", "acciones": None}]
    a_mano = {
        "Nombre": " Mi\x1b casa ",
        "publicado": "sí",
        "inicial": 1,
        "final": "salon",
        "salas": salas,
    }
    assert importar({"laberintos": [a_mano]}).aceptado
    assert json.loads(exportar())["laberintos"] == [
        {
            "clave": "mi_casa",
            "nombre": "Mi casa",
            "publicado": True,
            "inicial": "1",
            "final": "Salón",
            "habitaciones": [{"nombre": "1", "acciones": [{"ir": "Salón"}]}, {"nombre": "Salón"}],
        }
    ]


def test_un_texto_conserva_emojis_y_renglones_y_pierde_los_colores_de_terminal(db):
    importar([celda(descripcion="\x1b[32mUna 👨\u200d🎨\x1b[0m\r\ny\totra\x07")])
    assert Laberinto.objects.get().descripcion == "Una 👨\u200d🎨\ny otra"


def test_el_que_falta_en_el_archivo_se_conserva_y_se_avisa(de_serie):
    informe = importar({"laberintos": [celda()]}, origen=Origen.EDICION)
    assert (Laberinto.objects.count(), len(informe.avisos)) == (4, 3)


@pytest.fixture
def ilustrado(juan):
    nombre = juan.subir("imagenes", foto()).json()["imagen"]
    juan.guardar(celda(imagen=nombre))
    return nombre


def vaciar_la_base():
    Laberinto.objects.all().delete()
    Imagen.objects.all().delete()


def test_un_laberinto_viaja_a_otro_servidor_con_sus_imagenes(juan, ilustrado, settings, carpeta):
    archivo = juan.enviar("get", "laberintos/celda").content
    vaciar_la_base()
    settings.DATOS = carpeta / "otro"
    settings.DATOS.mkdir()
    assert importar_contenido(archivo, Informe(simular=True)).altas
    assert list(settings.DATOS.iterdir()) == []
    for _ in range(2):
        assert juan.subir("importar", archivo).json()["claves"] == ["celda"]
    llegado = Laberinto.objects.get()
    assert llegado.contenido == celda(imagen=llegado.imagen)
    assert juan.cliente.get(imagenes.direccion(llegado.imagen)).content.startswith(b"RIFF")


def test_importar_desde_el_editor_no_pisa_el_que_ya_existe(juan, ilustrado):
    archivo = juan.enviar("get", "laberintos/celda").content
    juan.cambiar("celda", descripcion="Retocado aquí")
    [clave] = juan.subir("importar", archivo).json()["claves"]
    assert juan.ficha("celda")["laberinto"]["descripcion"] == "Retocado aquí"
    assert juan.ficha(clave)["laberinto"]["nombre"] == "La celda (copia)"


@pytest.mark.parametrize("adjunta", ["bm8gc295IHVuYSBmb3Rv", "ñ", 7])
def test_una_imagen_adjunta_rota_rechaza_el_archivo(juan, adjunta):
    archivo = {"laberintos": [celda(imagen="a.png")], "imagenes": {"a.png": adjunta}}
    error = juan.subir("importar", json.dumps(archivo).encode()).json()
    assert "imagen «a.png»" in error["mensaje"]
    assert juan.ficha("celda") is None


def test_las_subidas_vuelven_al_rehacer_la_base(ilustrado):
    archivo = exportar()
    vaciar_la_base()
    assert importar_contenido(archivo, Informe(Origen.RECONSTRUCCION)).avisos == []
    assert (exportar(), Imagen.objects.get().nombre) == (archivo, ilustrado)


def test_otra_maquina_sirve_la_subida_y_la_copia_a_su_carpeta(client, ilustrado, settings, carpeta):
    original = (carpeta / "imagenes" / ilustrado).read_bytes()
    settings.DATOS = carpeta / "otra"
    settings.DATOS.mkdir()
    assert client.get(imagenes.direccion(ilustrado)).content == original
    exportar()
    assert (settings.DATOS / "imagenes" / ilustrado).read_bytes() == original


def test_una_foto_dejada_en_la_carpeta_se_adopta_y_una_que_falta_solo_se_avisa(db, carpeta):
    informe = importar([celda(imagen="mi foto.jpg")])
    assert informe.aceptado and "no está en la carpeta" in informe.avisos[0]
    (carpeta / "imagenes").mkdir()
    (carpeta / "imagenes" / "mi foto.jpg").write_bytes(foto("JPEG"))
    importar([celda(imagen="mi foto.jpg")])
    assert Laberinto.objects.get().imagen == Imagen.objects.get().nombre
