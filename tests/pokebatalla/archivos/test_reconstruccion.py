"""Loading the files into a database that has never seen them."""

from random import Random

import pytest
from django.core.management import CommandError

from batallas import consultas
from batallas.models import Batalla, Resultado
from entrenadores import equipos, monedero
from entrenadores.models import Entrenador, Especie, Pokemon
from pokebatalla.archivos import carga
from pokebatalla.carpeta import CATALOGO
from sobres import tienda
from sobres.models import TipoDeSobre
from tests.apoyo.archivos import crear_entrenador, crear_resultado, libro_cuadra

ROTO = b'{"sobres": [{"tipo": "basico" "precio": 5}]}'


def contenidos(carpeta):
    return {ruta.name: ruta.read_bytes() for ruta in carpeta.ruta.iterdir()}


@pytest.fixture
def ana(carpeta):
    """Her team has lost the newest Pokémon, and she holds a pack that is no longer sold."""
    crear_entrenador("borrado", "mew").delete()
    luis = crear_entrenador("luis", "mew", is_staff=True, is_superuser=True)
    crear_entrenador("dormido", is_active=False).sobres.all().delete()
    Entrenador.objects.filter(username="dormido").update(password="")
    ana = crear_entrenador("ana", "onix", "abra", "pidgey", monedas=700, elo=1016, victorias=1)
    ana.inventario.update(nivel=23, experiencia=41)
    Entrenador.objects.filter(pk=ana.pk).update(
        cargado=ana.equipos.get().miembros, nombre_cargado="base"
    )
    ana.inventario.latest("pk").delete()
    tienda.comprar(ana.pk, "avanzado")
    TipoDeSobre.objects.filter(tipo="avanzado").update(en_venta=False)
    monedero.premiar_una_vez(ana.pk, "laberintos", "Ejemplo", 50)
    ana.logros.create(juego="duelos", clave="plaza", datos={"mejor": 1.5, "con": ["ñu"]})
    Batalla.objects.create()
    crear_resultado(ana, luis, resumen="ana venció a luis")
    crear_resultado(luis, ana, elos=(None, None), motivo="rendicion")
    carpeta.sincronizar()
    return ana


def test_reconstruir_da_los_mismos_archivos_y_el_mismo_juego(carpeta, ana):
    def juego():
        historial = [consultas.linea_de_historial(p) for p in consultas.participaciones(ana.pk)]
        return equipos.listar(ana.pk), tienda.pendientes(ana.pk), historial

    archivos, antes = contenidos(carpeta), juego()
    carpeta.perder_las_cuentas()
    carpeta.sincronizar()
    assert (contenidos(carpeta), juego()) == (archivos, antes)
    assert libro_cuadra()
    assert not monedero.premiar_una_vez(ana.pk, "laberintos", "Ejemplo", 50)
    assert not Entrenador.objects.filter(is_staff=True).exists()
    assert "nunca da permisos" in carpeta.notas("trainers.dat")


def test_tras_reconstruir_ningun_id_nuevo_llena_un_hueco_ni_repite_una_batalla(carpeta, ana):
    ultima = Batalla.objects.latest("pk").pk
    carpeta.perder_las_cuentas()
    carpeta.sincronizar()
    assert tienda.abrir(ana.pk, "avanzado", Random(0))["pokemon"]
    assert [falta["especie"] for falta in equipos.listar(ana.pk)[0]["faltan"]] == ["pidgey"]
    assert Batalla.objects.create().pk > ultima


def test_sin_base_un_trainers_invalido_detiene_el_arranque_y_nada_se_toca(carpeta, ana):
    bueno = (carpeta / "trainers.dat").read_bytes()
    carpeta.perder_las_cuentas()
    (carpeta / "trainers.dat").write_bytes(bueno.replace(b'"onix"', b'"onyx"'))
    antes = contenidos(carpeta)
    with pytest.raises(CommandError, match="«onyx» es desconocida"):
        carpeta.sincronizar()
    assert contenidos(carpeta) == antes
    (carpeta / "trainers.dat").write_bytes(bueno)
    carpeta.sincronizar()
    assert (Pokemon.objects.count(), Resultado.objects.count()) == (3, 2)


def test_una_linea_rota_del_diario_solo_cuesta_esa_batalla(carpeta, ana):
    roto = (carpeta / "battles.log").read_bytes()[:-20]
    carpeta.perder_las_cuentas()
    (carpeta / "battles.log").write_bytes(roto)
    carpeta.sincronizar()
    assert Resultado.objects.count() == 1
    assert (carpeta / "battles.log.rechazado").read_bytes() == roto
    assert "Línea 2" in carpeta.notas("battles.log")


def test_sin_base_el_catalogo_de_serie_suple_a_uno_invalido(carpeta_nueva):
    (carpeta_nueva / "tienda.dat").write_bytes(ROTO)
    carpeta_nueva.sincronizar()
    assert (carpeta_nueva / "tienda.dat.rechazado").read_bytes() == ROTO
    assert (carpeta_nueva / "tienda.dat").read_bytes() == (CATALOGO / "tienda.dat").read_bytes()


def test_una_carpeta_con_los_archivos_de_otro_programa_arranca_con_ellos(carpeta_nueva):
    numeros = {"salud": 9, "ataque": 9, "defensa": 9, "velocidad": 9}
    carpeta_nueva.guardar("pokemon.dat", {"brumin": {"tipos": "agua", "moves": "surf", **numeros}})
    carpeta_nueva.guardar("trainers.dat", [{"usuario": "eva", "clave": "x", "pokemon": ["brumin"]}])
    carpeta_nueva.guardar("tienda.dat", [])
    carpeta_nueva.sincronizar()
    assert Especie.objects.count() == 152
    assert Pokemon.objects.get().especie.nombre == "brumin"
    assert TipoDeSobre.objects.count() == 2


def test_una_carpeta_nueva_no_hereda_los_jugadores_de_la_de_serie(carpeta_nueva, monkeypatch):
    de_serie = carpeta_nueva / "de_serie"
    de_serie.mkdir()
    for nombre in ("pokemon.dat", "tienda.dat"):
        (de_serie / nombre).write_bytes((CATALOGO / nombre).read_bytes())
    (de_serie / "trainers.dat").write_text('[{"usuario": "eva", "clave": "x"}]')
    monkeypatch.setattr(carga, "CATALOGO", de_serie)
    carpeta_nueva.sincronizar()
    assert (Especie.objects.count(), Entrenador.objects.count()) == (151, 0)
