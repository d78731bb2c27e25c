"""`torneos.dat`: rebuilding from it, editing it, and taking another server's."""

from importlib import import_module

import pytest
from django.apps import apps

from entrenadores.archivos.citas import cita_de
from entrenadores.models import Entrenador
from nucleo.archivos import volcar
from nucleo.models import EstadoDeArchivo
from tests.apoyo.archivos import aceptado, crear_entrenador, crear_resultado, exportado, rechazado
from torneos import consultas, inscripciones, organizacion
from torneos.archivos import ArchivoDeTorneos, exportar
from torneos.models import Cruce, Inscrito, Torneo
from torneos.presentacion import Retrato


@pytest.fixture
def guardada(carpeta):
    """A finished tournament with a bye and a deleted account, and a running one."""
    ana, luis, eva = cuentas = [crear_entrenador(nombre) for nombre in ("ana", "luis", "eva")]
    organizacion.crear(ana.pk, "Borrado").delete()
    for nombre in ("Copa", "Liga"):
        torneo = organizacion.crear(ana.pk, nombre, rondas="2")
        for cuenta in cuentas:
            inscripciones.unirse(cuenta.pk, torneo.pk)
        organizacion.iniciar(ana.pk, torneo.pk)
        uno, otro, tercero = torneo.inscritos.order_by("siembra")
        primera = {"torneo": torneo, "ronda": 1, "fase": "terminado"}
        Cruce.objects.create(
            **primera,
            **{"numero": 1, "mesa": 0, "uno": uno, "otro": otro, "ganador": otro},
            **{"motivo": "batalla", "batalla": crear_resultado(luis, ana).batalla},
        )
        Cruce.objects.create(
            **primera, numero=2, mesa=1, uno=tercero, ganador=tercero, motivo="descanso"
        )
        torneo.cruces.create(numero=3, ronda=2, mesa=0, uno=otro, otro=tercero, fase="pendiente")
        if nombre == "Copa":
            organizacion.terminar(ana.pk, torneo.pk)
    eva.delete()
    carpeta.sincronizar()
    return carpeta


def vistos():
    return {torneo.nombre: Retrato(torneo).datos() for torneo in Torneo.objects.all()}


def test_los_archivos_reconstruyen_los_torneos_y_el_que_corria_vuelve_en_pausa(guardada):
    antes = vistos()
    assert guardada.leer("torneos.dat")["formato"] == 2

    Torneo.objects.all().delete()
    guardada.perder_las_cuentas()
    EstadoDeArchivo.objects.filter(pk="torneos.dat").delete()
    guardada.sincronizar()

    pausa = {"pausado_por": "organizador", "motivo_de_pausa": "El torneo está en pausa."}
    liga = {**antes["Liga"], "estado": "pausado", **pausa}
    assert vistos() == {"Copa": antes["Copa"], "Liga": liga}
    assert guardada.notas("torneos.dat") == ""
    assert [(fila["puesto"], fila["usuario"]) for fila in antes["Copa"]["podio"]] == [
        (1, "luis"),
        (3, "ana"),
    ]
    assert organizacion.crear(Entrenador.objects.first().pk, "Otra").pk > Torneo.objects.all()[1].pk


def test_cada_cambio_llega_al_archivo_y_una_edicion_solo_cambia_el_nombre(guardada):
    liga = Torneo.objects.get(nombre="Liga")
    organizacion.corregir(liga.organizador_id, liga.pk, 1, "ana")
    guardada.sincronizar()
    documento = guardada.leer("torneos.dat")
    assert documento["torneos"][1]["cruces"][0]["gana"] == 1

    documento["torneos"][0]["nombre"] = "Copa limpia"
    documento["torneos"][0]["cruces"][0]["gana"] = 1
    guardada.guardar("torneos.dat", documento)
    guardada.sincronizar()

    assert vistos()["Copa limpia"]["rondas"][0][0]["ganador"] == "luis"
    assert "corregir_torneo" in guardada.notas("torneos.dat")


def test_un_registro_incoherente_dice_su_causa_y_no_cambia_nada(guardada):
    for causa, estropear in {
        "siembra 9": lambda torneo: torneo["cruces"][1].update(uno=9, gana=9),
        "gana debe ser": lambda torneo: torneo["cruces"][0].update(gana=3),
        "sin repetir": lambda torneo: torneo["cruces"][1].update(mesa=0),
        "misma siembra": lambda torneo: torneo["inscritos"].append({"siembra": 1}),
        "rondas debe": lambda torneo: torneo.update(rondas=1),
        "«liga» no vale": lambda torneo: torneo.update(sistema="liga"),
        "lo tienen todos": lambda torneo: torneo["inscritos"][0].pop("puesto"),
        "le falta su identidad": lambda torneo: torneo.pop("identidad"),
    }.items():
        documento = guardada.leer("torneos.dat")
        estropear(documento["torneos"][0])
        assert causa in rechazado(documento)


def test_de_otro_servidor_solo_entran_los_cerrados_y_nunca_en_un_tocayo(guardada):
    documento, antes = guardada.leer("torneos.dat"), exportado("torneos.dat")
    assert aceptado(documento).altas == []
    for numero, torneo in enumerate(documento["torneos"]):
        torneo |= {"identidad": f"{numero:020}", "grupo": "4.º B"}
        torneo["inscritos"][0]["identidad"] = "f" * 20

    assert len(aceptado(documento).altas) == 1

    nuevo = Torneo.objects.first()
    assert exportado("torneos.dat")["torneos"][:2] == antes["torneos"]
    assert [r.usuario for r in consultas.resultados(nuevo.pk)] == ["(baja 2)", "(baja 3)", "ana"]
    assert nuevo.grupo == "" and aceptado(documento).altas == []


def test_los_puestos_de_antes_no_cambian_hasta_que_se_corrige_un_resultado(carpeta):
    """Ended in round 2. The rules of format 1 counted its rivals, and its bye."""
    cuentas = [crear_entrenador(nombre) for nombre in ("ana", "beto", "cris", "dani", "eva")]
    cruces = [
        *[(1, 1, 3, 1, "batalla"), (1, 2, 4, 2, "batalla"), (1, 5, None, 5, "descanso")],
        *[(2, 1, 2, None, "interrumpido"), (2, 5, 3, None, "interrumpido")],
        (2, 4, None, 4, "descanso"),
    ]
    escrito = {
        **{"id": 1, "identidad": "a" * 20, "nombre": "Copa", "sistema": "suizo", "rondas": 3},
        **{"variante": "espejo", "tiempo_turno": 20, "pausa": 0, "estado": "terminado"},
        **{"creado": "2026-03-02T10:00:00+00:00", "desde": "2026-03-02T10:09:00+00:00"},
        "organizador": cita_de(cuentas[0]),
        "inscritos": [{"siembra": n, **cita_de(cuenta)} for n, cuenta in enumerate(cuentas, 1)],
        "cruces": [
            {"mesa": mesa, **dict(zip(("ronda", "uno", "otro", "gana", "motivo"), c, strict=True))}
            for mesa, c in enumerate(cruces)
        ],
    }

    def podio():
        return [(fila["usuario"], fila["desempate"]) for fila in vistos()["Copa"]["podio"]]

    aceptado({"formato": 1, "torneos": [escrito]})
    assert (podio(), Torneo.objects.get().limite) == ([("beto", 2), ("ana", 1), ("dani", 1)], 0)

    Inscrito.objects.update(puesto=None, desempate=0, podio=False)
    import_module("torneos.migrations.0003_puestos_guardados").guardar_los_puestos(apps, None)
    assert podio() == [("beto", 2), ("ana", 1), ("dani", 1)]

    organizacion.corregir(cuentas[0].pk, Torneo.objects.get().pk, 1, "ana")
    assert podio() == [("ana", 0), ("beto", 0)]


def test_solo_se_redacta_de_nuevo_el_torneo_que_cambia_sea_quien_sea_el_que_lo_cambie(
    guardada, monkeypatch
):
    leidos, cuadro_de = [], consultas.cuadro_de
    monkeypatch.setattr(consultas, "cuadro_de", lambda t: leidos.append(t.nombre) or cuadro_de(t))
    copa, liga = Torneo.objects.order_by("pk")
    for cambiar, rehechos in [
        (lambda: liga.cruces.filter(numero=1).update(regalado=True), ["Liga"]),
        (lambda: copa.inscritos.filter(siembra=1).update(plaza="retirado"), ["Copa"]),
        (lambda: Torneo.objects.filter(pk=copa.pk).update(pausa=77), ["Copa"]),
        (
            lambda: Entrenador.objects.filter(username="luis").update(username="lu"),
            ["Copa", "Liga"],
        ),
        (lambda: Entrenador.objects.get(username="lu").delete(), ["Copa", "Liga"]),
        (copa.delete, []),
    ]:
        antes = ArchivoDeTorneos().exportar()
        cambiar()
        leidos.clear()
        despues = ArchivoDeTorneos().exportar()
        assert leidos == rehechos
        de_cero = volcar({"formato": 2, "torneos": exportar.registros(Torneo.objects.all())})
        assert antes != despues == de_cero
