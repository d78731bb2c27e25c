"""Exports and hand edits of the data folder's own files."""

import errno
import os
import stat

import pytest
from django.db import connection

from batallas.models import Batalla, Puesto
from entrenadores import equipos
from entrenadores.models import Entrenador, Especie, Pokemon
from nucleo.archivos import registrados
from pokebatalla.archivos import disco, versiones
from pokebatalla.archivos.carpeta import CarpetaDeDatos
from pokebatalla.archivos.cuentas import exportar
from pokebatalla.archivos.espejo import Espejo
from pokebatalla.carpeta import CATALOGO
from sobres.models import TipoDeSobre
from tests.apoyo.archivos import aceptado, crear_entrenador, libro_cuadra
from tests.apoyo.puntos import puntuar

TRES = ("onix", "abra", "mew")


def precios(carpeta):
    en_archivo = {sobre["tipo"]: sobre["precio"] for sobre in carpeta.leer("tienda.dat")["sobres"]}
    assert en_archivo == dict(TipoDeSobre.objects.values_list("tipo", "precio"))
    return en_archivo


def editar_precio(carpeta, precio):
    tienda = carpeta.leer("tienda.dat")
    tienda["sobres"][0]["precio"] = precio
    carpeta.guardar("tienda.dat", tienda)


def cambiar_precio(tipo, precio):
    TipoDeSobre.objects.filter(tipo=tipo).update(precio=precio)


def monedas():
    return dict(Entrenador.objects.values_list("username", "monedas"))


@pytest.fixture
def ventana(carpeta):
    """`trainers.dat` as an editor has it open, with ana and luis."""
    crear_entrenador("ana", *TRES, "pidgey")
    crear_entrenador("luis", *TRES)
    carpeta.sincronizar()
    return carpeta.leer("trainers.dat")


def guardar(carpeta, ventana):
    carpeta.guardar("trainers.dat", ventana)
    carpeta.sincronizar()


def test_exportar_el_catalogo_de_serie_no_cambia_un_byte(carpeta):
    de_serie = [n for n, a in registrados().items() if a.de_serie and (CATALOGO / n).exists()]
    assert {"pokemon.dat", "tienda.dat"} <= set(de_serie)
    firmas = [disco.firma(carpeta / nombre) for nombre in de_serie]
    for espejo in carpeta.datos.espejos:
        espejo.exportar()
    for nombre in de_serie:
        assert (carpeta / nombre).read_bytes() == (CATALOGO / nombre).read_bytes(), nombre
        assert aceptado((carpeta / nombre).read_bytes()).archivo == nombre
    assert firmas == [disco.firma(carpeta / nombre) for nombre in de_serie]


def test_sin_cambios_una_mirada_cuesta_una_consulta(carpeta, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert carpeta.datos.atrasados() == []


def test_llega_al_archivo_hasta_el_sql_a_mano_y_a_la_base_una_edicion(carpeta):
    with connection.cursor() as cursor:
        cursor.execute("UPDATE sobres_tipodesobre SET precio = precio + 1")
    carpeta.sincronizar()
    assert precios(carpeta) == {"basico": 101, "avanzado": 251}
    editar_precio(carpeta, 77)
    carpeta.sincronizar()
    assert precios(carpeta) == {"basico": 77, "avanzado": 251}


def test_una_edicion_y_un_cambio_sin_exportar_sobreviven_los_dos(carpeta):
    cambiar_precio("avanzado", 300)
    editar_precio(carpeta, 77)
    carpeta.datos.escribir()
    assert carpeta.leer("tienda.dat")["sobres"][0]["precio"] == 77
    carpeta.sincronizar()
    assert precios(carpeta) == {"basico": 77, "avanzado": 300}


@pytest.mark.parametrize("instante", ["asentar", "_intercambiar"])
def test_una_edicion_guardada_en_plena_exportacion_no_se_pisa(carpeta, monkeypatch, instante):
    original = getattr(disco, instante)

    def con_edicion(*argumentos):
        monkeypatch.undo()
        editar_precio(carpeta, 77)
        return original(*argumentos)

    if instante == "_intercambiar" and not original(*[carpeta / "tienda.dat"] * 2):
        instante, original = "asentar", disco.asentar  # This system has only the earlier check.
    cambiar_precio("avanzado", 300)
    monkeypatch.setattr(disco, instante, con_edicion)
    carpeta.sincronizar()
    carpeta.sincronizar()
    assert precios(carpeta) == {"basico": 77, "avanzado": 300}


def test_una_exportacion_que_no_llego_a_anotarse_no_se_toma_por_una_edicion(carpeta, monkeypatch):
    cambiar_precio("basico", 5)
    with monkeypatch.context() as muerte:
        muerte.setattr(Espejo, "dar_por_exportado", lambda *_, **__: None)
        carpeta.sincronizar()
    cambiar_precio("basico", 6)
    carpeta.sincronizar()
    assert precios(carpeta)["basico"] == 6


@pytest.mark.parametrize(
    ("contenido", "causa"),
    [
        (b'{\n"sobres": [\n{"tipo": "basico" "precio": 1}]}', "Línea 3"),
        (b'[{"tipo": "basico", "precio": -1}]', "«basico»: precio"),
        (b"", "vacío"),
        (b"[]", "no es el de tienda.dat"),
        (b'[{"usuario": "ana", "clave": "x"}]', "sino de trainers.dat"),
    ],
)
def test_una_edicion_invalida_se_aparta_y_se_explica(carpeta, caplog, contenido, causa):
    (carpeta / "tienda.dat").write_bytes(contenido)
    carpeta.sincronizar()
    assert (carpeta / "tienda.dat.rechazado").read_bytes() == contenido
    assert precios(carpeta) == {"basico": 100, "avanzado": 250}
    assert causa in carpeta.notas("tienda.dat") and causa in caplog.text
    editar_precio(carpeta, 77)
    carpeta.sincronizar()
    assert carpeta.notas("tienda.dat") == ""


def test_lo_que_falta_en_un_archivo_o_el_archivo_entero_vuelve(carpeta, ventana):
    catalogo = carpeta.leer("pokemon.dat")
    del catalogo["especies"][0], ventana["entrenadores"][0]
    carpeta.guardar("pokemon.dat", catalogo)
    (carpeta / "tienda.dat").unlink()
    guardar(carpeta, ventana)
    assert len(carpeta.leer("pokemon.dat")["especies"]) == 151
    assert carpeta.cuenta("ana")["monedas"] == 100
    assert precios(carpeta) == {"basico": 100, "avanzado": 250}


def test_con_el_disco_lleno_no_queda_nada_a_medias_y_luego_se_recupera(carpeta, monkeypatch):
    def lleno(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    antes = {ruta.name: ruta.read_bytes() for ruta in carpeta.ruta.iterdir()}
    cambiar_precio("basico", 5)
    crear_entrenador("ana")
    with monkeypatch.context() as sin_sitio, pytest.raises(OSError):
        sin_sitio.setattr(os, "fsync", lleno)
        carpeta.sincronizar()
    assert {ruta.name: ruta.read_bytes() for ruta in carpeta.ruta.iterdir()} == antes
    carpeta.sincronizar()
    assert (precios(carpeta)["basico"], carpeta.cuenta("ana")["monedas"]) == (5, 100)


@pytest.mark.parametrize("otro_proceso", [False, True])
def test_solo_se_serializa_a_quien_cambio_y_queda_como_entero(carpeta, monkeypatch, otro_proceso):
    cuentas = [crear_entrenador(f"jugadorñø{n}", *TRES) for n in range(6)]
    carpeta.sincronizar()
    if otro_proceso:
        carpeta.datos = CarpetaDeDatos()
    serializados, original = [], exportar.registros
    cambiados = [cuentas[n].pk for n in (0, 2, 5)]
    cuentas[0].delete()
    cuentas[2].inventario.update(nivel=33)
    cuentas[5].logros.create(juego="duelos", clave="plaza", datos={"veces": 2})
    cambiados.append(crear_entrenador("nuevo").pk)
    with monkeypatch.context() as espia:
        espia.setattr(exportar, "registros", lambda ids: serializados.extend(ids) or original(ids))
        carpeta.sincronizar()
    assert serializados == cambiados
    assert (carpeta / "trainers.dat").read_bytes() == registrados()["trainers.dat"].exportar()


def test_un_cambio_durante_la_exportacion_sigue_pendiente(carpeta, ventana, monkeypatch):
    ana = Entrenador.objects.get(username="ana").pk

    def con_cambio(archivo):
        monkeypatch.undo()
        puntuar(ana, elo=1200)
        disco.asentar(archivo)

    puntuar(ana, elo=1100)
    monkeypatch.setattr(disco, "asentar", con_cambio)
    carpeta.sincronizar()
    assert carpeta.cuenta("ana")["elo"] == 1100
    carpeta.sincronizar()
    assert carpeta.cuenta("ana")["elo"] == 1200


def test_renombrar_una_especie_o_un_sobre_llega_a_los_entrenadores(carpeta, ventana):
    Especie.objects.filter(nombre="onix").update(nombre="rocoso")
    TipoDeSobre.objects.filter(tipo="basico").update(tipo="sencillo")
    carpeta.sincronizar()
    luis = carpeta.cuenta("luis")
    assert luis["inventario"][0]["especie"] == "rocoso"
    assert luis["sobres_pendientes"][0]["tipo"] == "sencillo"


def test_editar_un_entrenador_cambia_eso_y_nada_mas(carpeta, ventana):
    ana, luis = ventana["entrenadores"]
    onix, abra, _, _ = ana["inventario"]
    ana |= {"monedas": "5000", "clave": "nueva"}
    onix["nivel"] = 40
    ana["inventario"].remove(abra)
    ana["inventario"].append({"especie": "Eevee"})
    guardar(carpeta, ventana)
    despues = carpeta.cuenta("ana")
    assert despues["inventario"][:3] == ana["inventario"][:3]
    assert despues["inventario"][3]["especie"] == "eevee"
    assert despues["sobres_pendientes"] == ana["sobres_pendientes"]
    assert (despues["monedas"], despues["revision"]) == (5000, ana["revision"] + 1)
    assert equipos.listar(ana["id"])[0]["faltan"] == [{"id": abra["id"], "especie": "abra"}]
    assert Entrenador.objects.get(username="ana").check_password("nueva")
    assert b"nueva" not in (carpeta / "trainers.dat").read_bytes()
    assert carpeta.cuenta("luis") == luis
    assert libro_cuadra()


def test_un_pokemon_que_se_pasa_de_un_registro_a_otro_conserva_su_id(carpeta, ventana):
    ana, luis = ventana["entrenadores"]
    luis["inventario"].append(pidgey := ana["inventario"].pop())
    guardar(carpeta, ventana)
    assert Pokemon.objects.get(pk=pidgey["id"]).entrenador.username == "luis"
    assert Pokemon.objects.count() == 7


def test_una_ventana_vieja_no_hace_retroceder_a_nadie(carpeta, ventana):
    Entrenador.objects.filter(username="luis").update(monedas=900)
    carpeta.sincronizar()
    ventana["entrenadores"][0]["monedas"] = 7
    guardar(carpeta, ventana)
    assert monedas() == {"ana": 7, "luis": 900}
    assert "«luis»: se omite" in carpeta.notas("trainers.dat")
    assert not (carpeta / "trainers.dat.rechazado").exists()


def test_una_ventana_vieja_no_resucita_a_quien_se_borro_o_cambio_de_nombre(carpeta, ventana):
    Entrenador.objects.filter(username="ana").delete()
    Entrenador.objects.filter(username="luis").update(username="luisa")
    carpeta.sincronizar()
    guardar(carpeta, ventana)
    assert list(monedas()) == ["luisa"]


def test_quien_juega_mientras_se_comprueba_el_archivo_no_pierde_lo_ganado(ventana):
    def jugar(etapa, *_):
        if etapa == "Cifrando claves":
            Entrenador.objects.filter(username="ana").update(monedas=200)

    ventana["entrenadores"][0]["elo"] = 1500
    assert "se omite" in aceptado(ventana, avance=jugar).avisos[0]
    assert monedas()["ana"] == 200


def test_copiar_un_registro_crea_otra_cuenta_con_sus_propios_pokemon(carpeta, ventana):
    ventana["entrenadores"].append(ventana["entrenadores"][1] | {"usuario": "eva"})
    guardar(carpeta, ventana)
    assert carpeta.cuenta("luis") == ventana["entrenadores"][1]
    assert equipos.listar(carpeta.cuenta("eva")["id"])[0]["completo"]
    assert Pokemon.objects.count() == 10


def test_omitir_invalidos_nunca_le_quita_un_pokemon_a_quien_ya_existe(ventana):
    ventana["entrenadores"][0]["inventario"][3]["especie"] = "pidgeyy"
    aceptado(ventana, omitir_invalidos=True)
    assert Pokemon.objects.count() == 7


def test_no_se_le_quita_un_pokemon_a_quien_esta_luchando(carpeta, ventana):
    ana = ventana["entrenadores"][0]
    Puesto.objects.create(entrenador_id=ana["id"], batalla=Batalla.objects.create(), lado=0)
    del ana["inventario"][0]
    guardar(carpeta, ventana)
    assert "está en una batalla" in carpeta.notas("trainers.dat")
    assert Pokemon.objects.count() == 7


def test_lo_que_lleva_claves_solo_lo_lee_su_dueno(carpeta):
    (carpeta / "trainers.dat").unlink()
    (carpeta / "trainers.dat").write_text('[{"usuario": "x", "clave": "secreta"}]')
    carpeta.sincronizar()
    for nombre in ("trainers.dat", "trainers.dat.rechazado"):
        assert stat.S_IMODE((carpeta / nombre).stat().st_mode) == 0o600


@pytest.mark.parametrize("cambios_previos", [0, 1])
def test_una_ventana_vieja_del_catalogo_solo_cambia_lo_que_se_edito(carpeta, cambios_previos):
    cambiar_precio("basico", 100 + cambios_previos)
    carpeta.sincronizar()
    tienda = carpeta.leer("tienda.dat")
    cambiar_precio("avanzado", 300)
    carpeta.sincronizar()
    editar_precio(carpeta, 77)
    carpeta.sincronizar()
    tienda["sobres"][0]["minimo"] = 4
    tienda["sobres"].append({"Nombre": "oro", "precio": 9, "comun": 100})
    carpeta.guardar("tienda.dat", tienda)
    carpeta.sincronizar()
    assert precios(carpeta) == {"basico": 77, "avanzado": 300, "oro": 9}
    assert TipoDeSobre.objects.get(tipo="basico").minimo == 4
    assert "Ábrelo de nuevo" in carpeta.notas("tienda.dat")
    editar_precio(carpeta, 100)  # Going back to an earlier value is an edit like any other.
    carpeta.sincronizar()
    assert (precios(carpeta)["basico"], carpeta.notas("tienda.dat")) == (100, "")


def test_una_ventana_de_la_que_ya_no_se_sabe_que_mostraba_se_rechaza(carpeta, monkeypatch):
    monkeypatch.setattr(versiones, "CONSERVADAS", 2)
    ventanas = []
    for precio in (1, 2, 3):
        cambiar_precio("basico", precio)
        carpeta.sincronizar()
        ventanas.append(carpeta.leer("tienda.dat"))
    carpeta.guardar("tienda.dat", ventanas[0])
    carpeta.sincronizar()
    assert precios(carpeta)["basico"] == 3
    assert "importar tienda.dat.rechazado" in carpeta.notas("tienda.dat")
    assert not aceptado((carpeta / "tienda.dat.rechazado").read_bytes()).avisos
    assert TipoDeSobre.objects.get(tipo="basico").precio == 1
