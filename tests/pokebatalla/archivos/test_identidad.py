"""An account in a file is the same account only if that can be shown."""

import json
import stat

import pytest
from django.contrib.auth.hashers import make_password

from batallas import consultas
from batallas.models import Batalla, Puesto, Resultado
from entrenadores import cuentas, identidad
from entrenadores.archivos.citas import Cita, Cuentas, cita_de
from entrenadores.models import Entrenador, Pokemon
from nucleo.archivos import Informe, Origen
from nucleo.errores import ErrorDeJuego
from pokebatalla.archivos.cuentas import revisiones
from tests.apoyo.archivos import (
    aceptado,
    crear_entrenador,
    crear_resultado,
    exportado,
    libro_cuadra,
    rechazado,
)

TRES = ("onix", "abra", "mew")


@pytest.fixture
def ana(carpeta):
    ana = crear_entrenador("ana", *TRES, monedas=700)
    crear_resultado(ana, crear_entrenador("luis"), resumen="ana venció a luis en 9 turnos.")
    carpeta.sincronizar()
    return ana


@pytest.fixture(params=["de hoy", "sin identidad"])
def registro(request, carpeta, ana):
    """Ana's record, as this release writes it and as the first one did."""
    suyo = carpeta.cuenta("ana")
    if request.param == "sin identidad":
        suyo.pop("identidad", None)
    return suyo


@pytest.fixture
def homonima(registro):
    """Another server's ana. Every id coincides, and she has played more."""
    otra = registro | {"clave": make_password("suya"), "monedas": 5, "equipos_guardados": {}}
    otra |= {"revision": registro["revision"] + 50, "identidad": "a" * 20}
    otra["inventario"] = [{"id": registro["inventario"][0]["id"], "especie": "eevee"}]
    return {campo: otra[campo] for campo in registro}


def guardar(carpeta, *registros):
    carpeta.guardar("trainers.dat", {"formato": 1, "entrenadores": registros})
    carpeta.sincronizar()


def monedas():
    return dict(Entrenador.objects.values_list("username", "monedas"))


def historial(entrenador):
    return [consultas.linea_de_historial(p) for p in consultas.participaciones(entrenador.pk)]


def test_la_ana_de_otro_servidor_no_toca_a_la_nuestra(carpeta, homonima):
    antes = exportado("trainers.dat")
    informe = aceptado([homonima])
    assert exportado("trainers.dat") == antes
    assert "--reemplazar" in informe.avisos[0] and "1 omitido" in informe.resumen
    guardar(carpeta, homonima | {"revision": carpeta.cuenta("ana")["revision"]})
    assert exportado("trainers.dat") == antes
    assert b"eevee" in (carpeta / "trainers.dat.rechazado").read_bytes()


def test_reemplazar_guarda_antes_una_copia_que_lo_deshace(carpeta, ana, homonima):
    def estado():
        cuenta = Entrenador.objects.get(pk=ana.pk)
        especies = sorted(cuenta.inventario.values_list("especie__nombre", flat=True))
        return cuenta.monedas, cuenta.password, especies, cuenta.equipos.count(), cuenta.identidad

    antes = estado()
    aceptado([homonima], reemplazar=True, simular=True)
    assert estado() == antes and not (carpeta / "respaldos").exists()
    informe = aceptado([homonima], reemplazar=True)
    assert estado()[:4] == (5, homonima["clave"], ["eevee"], 0)
    [copia] = carpeta.ruta.glob("respaldos/antes-de-importar-*.dat")
    assert str(copia) in informe.avisos[0] and stat.S_IMODE(copia.stat().st_mode) == 0o600
    aceptado(copia.read_bytes(), reemplazar=True)
    assert estado() == antes and libro_cuadra()


def test_una_copia_del_servidor_jugada_aparte_no_pisa_una_cuenta_sin_guardarla(carpeta, registro):
    aceptado([registro | {"monedas": 5}])
    [copia] = carpeta.ruta.glob("respaldos/antes-de-importar-*")
    aceptado(copia.read_bytes(), reemplazar=True)
    assert monedas()["ana"] == 700


def test_no_se_reemplaza_a_quien_esta_luchando(ana, homonima):
    Puesto.objects.create(entrenador=ana, batalla=Batalla.objects.create(), lado=0)
    assert "está en una batalla" in rechazado([homonima], reemplazar=True)


@pytest.mark.parametrize("cambio", [{}, {"clave": "nueva"}])
@pytest.mark.parametrize("a_mano", [True, False])
def test_un_archivo_propio_vuelve_a_su_servidor(carpeta, ana, registro, cambio, a_mano):
    editado = registro | cambio | {"monedas": 9}
    guardar(carpeta, editado) if a_mano else aceptado([editado])
    despues = Entrenador.objects.get(pk=ana.pk)
    assert (despues.monedas, despues.identidad) == (9, ana.identidad)
    assert despues.check_password(cambio.get("clave", "1234"))
    assert (carpeta / "respaldos").exists() != (a_mano and "identidad" in registro)


@pytest.mark.parametrize("cambio", [{}, {"clave": "nueva"}])
def test_cambiar_el_usuario_en_el_archivo_renombra_la_cuenta(carpeta, ana, registro, cambio):
    guardar(carpeta, registro | cambio | {"usuario": "anita"})
    assert (monedas(), Pokemon.objects.count()) == ({"anita": 700, "luis": 100}, 3)
    assert carpeta.cuenta("anita")["id"] == ana.pk
    assert b'"ana"' not in (carpeta / "battles.log").read_bytes()


def test_nadie_toma_en_el_archivo_un_nombre_que_tiene_dueno(registro):
    registro |= {"usuario": "luis", "identidad": Entrenador.objects.get(username="ana").identidad}
    assert "ya tiene dueño" in rechazado([registro])


def test_el_nombre_anterior_no_vuelve_por_ningun_archivo_viejo(carpeta, ana, registro):
    linea = json.loads((carpeta / "battles.log").read_bytes())
    if "identidad" not in registro:
        del linea["identidades"]
    token = cuentas.entrar(cuentas.comprobar("ana", "1234", "::1"), de_consola=True).token
    assert identidad.renombrar(ana.pk, "Eva") == "eva"
    aceptado([registro]), aceptado([linea]), guardar(carpeta, registro)
    assert monedas() == {"eva": 700, "luis": 100}
    assert cuentas.titular(token) is None
    assert [linea["resultado"] for linea in historial(ana)] == ["victoria"]
    assert historial(Entrenador.objects.get(username="luis"))[0]["rival"] == "eva"
    assert Resultado.objects.get().resumen == "eva venció a luis en 9 turnos."
    assert b"ana " not in (diario := (carpeta / "battles.log").read_bytes())
    assert b'"ana"' not in diario


def test_un_cambio_de_nombre_imposible_no_cambia_nada(ana):
    Puesto.objects.create(entrenador=ana, batalla=Batalla.objects.create(), lado=0)
    for nombre, causa in (("Luis", "Ya hay"), ("a b", "de 2 a 24"), ("eva", "en una batalla")):
        with pytest.raises(ErrorDeJuego, match=causa):
            identidad.renombrar(ana.pk, nombre)
    assert set(monedas()) == {"ana", "luis"}


def test_tras_restaurar_solo_importar_trae_lo_posterior_y_solo_a_quien_no_jugo(carpeta, registro):
    posterior = registro | {"monedas": 900, "revision": registro["revision"] + 3}
    tardio = {"usuario": "tardio", "id": 77, "clave": "x", "revision": 2}
    revisiones.saltar()
    guardar(carpeta, posterior, tardio)
    aceptado([registro | {"monedas": 1, "revision": registro["revision"] - 1}])
    assert monedas() == {"ana": 700, "luis": 100}
    guardar(carpeta, posterior)
    assert "antes de restaurar" in carpeta.notas("trainers.dat")
    assert carpeta.leer("trainers.dat.rechazado")["entrenadores"] == [posterior]
    aceptado([posterior])
    assert monedas()["ana"] == 900
    aceptado([posterior | {"monedas": 2, "revision": posterior["revision"] + 1}])
    assert monedas()["ana"] == 900


def test_el_diario_de_otro_servidor_entra_por_fecha_y_no_cae_en_un_homonimo(carpeta, ana):
    def linea(id, fecha, **campos):
        return {"id": id, "fecha": fecha, "jugadores": ["ana", "eva"], "ganador": "ana", **campos}

    propia = Batalla.objects.get().pk
    aceptado(
        [
            linea(800, "2021-01-01T10:00:00Z"),
            linea(900, "2020-01-01T10:00:00Z"),
            linea(950, "2022-01-01T10:00:00Z", identidades=["a" * 20, "b" * 20]),
        ]
    )
    for _ in range(2):
        assert [linea["id_batalla"] for linea in historial(ana)] == [propia, 800, 900]
        carpeta.sincronizar()
        carpeta.perder_las_cuentas()
        carpeta.sincronizar()


def test_una_cita_sigue_a_su_cuenta_y_no_a_su_nombre(carpeta, ana):
    def resolver(cruda, origen=Origen.AJENO):
        return Cuentas().resolver(Cita.model_validate(cruda), "", Informe(origen))

    cita = cita_de(ana)
    identidad.renombrar(ana.pk, "eva")
    otra = crear_entrenador("ana")
    carpeta.sincronizar()
    carpeta.perder_las_cuentas()
    carpeta.sincronizar()
    assert resolver(cita) == ana.pk
    assert resolver(cita | {"identidad": "a" * 20}, Origen.EDICION) is None
    assert (resolver("Ana"), resolver("Ana", Origen.EDICION)) == (None, otra.pk)
