"""The species' second sets: as shipped, in `pokemon.dat`, and on a server that upgrades."""

from importlib import import_module

import pytest
from django.apps import apps

from entrenadores import de_serie as semilla
from entrenadores.archivos import ArchivoDeEspecies, actualizacion, lectura
from entrenadores.catalogo import vigente
from entrenadores.fichas import EFECTOS, Efecto
from entrenadores.models import AprendizajeTactico, Especie, Movimiento
from nucleo.archivos import Informe, Origen, importar, volcar
from nucleo.models import EstadoDeArchivo
from tests.apoyo.datos import de_serie


def meter(documento, origen=Origen.AJENO):
    return importar(ArchivoDeEspecies(), documento, Informe(origen))


def juego(especie):
    return {m.nombre: m for m in vigente().especies[especie].tactica().movimientos}


def sin_tactica():
    """The shipped file as it was before there were tactical rules."""
    documento = de_serie("pokemon.dat")
    del documento["movimientos_de_apoyo"]
    for especie in documento["especies"]:
        del especie["movimientos_tacticos"]
    usados = {nombre for especie in documento["especies"] for nombre in especie["movimientos"]}
    documento["movimientos"] = [
        {campo: m[campo] for campo in ("nombre", "tipo", "poder")}
        for m in documento["movimientos"]
        if m["nombre"] in usados
    ]
    return documento


def test_cada_especie_tiene_un_ataque_de_su_tipo_otro_distinto_y_un_apoyo(catalogo_puro):
    for especie in catalogo_puro.especies.values():
        movimientos = especie.movimientos_tacticos
        assert len(set(movimientos)) == 4, especie.nombre
        assert any(m.poder >= 60 and m.tipo in especie.tipos for m in movimientos), especie.nombre
        assert len({m.tipo for m in movimientos if m.poder}) >= 2, especie.nombre
        assert any(not m.poder for m in movimientos), especie.nombre


def test_hay_al_menos_40_movimientos_de_apoyo_y_se_usan_todos_los_efectos(catalogo_puro):
    usados = {m for e in catalogo_puro.especies.values() for m in e.movimientos_tacticos}
    assert sum(not m.poder for m in usados) >= 40
    assert {efecto.clase for m in usados for efecto in m.efectos} == set(EFECTOS)
    for movimiento in usados:
        if {"curar", "proteger"} & {efecto.clase for efecto in movimiento.efectos}:
            assert movimiento.usos <= 3


@pytest.mark.parametrize(
    ("nombre", "precision", "prioridad", "efectos"),
    [
        ("ataque_rapido", 100, 1, ()),
        ("hipnosis", 60, 0, (Efecto("condicion", "sueno"),)),
        ("rayo", 100, 0, (Efecto("condicion", "paralisis", probabilidad=10),)),
        ("chirrido", 85, 0, (Efecto("etapa_rival", "defensa", -2),)),
        ("proteccion", 100, 4, (Efecto("proteger"),)),
    ],
)
def test_los_movimientos_son_como_en_los_juegos(
    catalogo_puro, nombre, precision, prioridad, efectos
):
    todos = {m.nombre: m for e in catalogo_puro.especies.values() for m in e.movimientos_tacticos}
    m = todos[nombre]
    assert (m.precision, m.prioridad, m.efectos) == (precision, prioridad, efectos)


def test_un_archivo_sin_tactica_en_una_base_nueva_da_el_catalogo_de_serie(db):
    assert meter(sin_tactica(), Origen.RECONSTRUCCION).problemas == []
    assert ArchivoDeEspecies().exportar() == volcar(de_serie("pokemon.dat"))


def test_la_migracion_da_los_juegos_de_serie_y_respeta_lo_editado(db, monkeypatch):
    documento = sin_tactica()
    especies = {e["especie"]: e for e in documento["especies"]}
    documento["movimientos"].append({"nombre": "onda_trueno", "tipo": "agua", "poder": 55})
    next(m for m in documento["movimientos"] if m["nombre"] == "rayo")["poder"] = 123
    documento["especies"].append(
        especies["pikachu"] | {"especie": "pichu", "movimientos": ["trueno", "onda_trueno"]}
    )
    especies["mew"]["especie"] = "miau"
    with monkeypatch.context() as antes:
        antes.setattr(semilla, "dar_movimientos", lambda *_: None)
        antes.setattr(semilla, "datos_tacticos", lambda *_: {})
        assert meter(documento).problemas == []
    assert not AprendizajeTactico.objects.exists()
    clasicos = {nombre: e.movimientos for nombre, e in vigente().especies.items()}

    import_module("entrenadores.migrations.0003_juegos_tacticos_de_serie").completar(apps, None)

    assert {nombre: e.movimientos for nombre, e in vigente().especies.items()} == clasicos
    assert list(juego("pikachu")) == ["rayo", "surf", "ataque_rapido", "onda_trueno_bis"]
    assert (juego("pikachu")["rayo"].poder, juego("pikachu")["onda_trueno_bis"].poder) == (123, 0)
    assert list(juego("miau")) == semilla.documento()["especies"]["mew"]
    assert [(m.poder, m.precision) for m in juego("pichu").values()] == [(110, 70), (55, 100)]


def test_el_archivo_de_serie_que_deja_git_al_actualizar_no_deshace_lo_editado(catalogo):
    escrito = lectura.leer(de_serie("pokemon.dat"), Informe())
    assert actualizacion.huella(escrito) == actualizacion.HUELLA_DE_SERIE
    Especie.objects.filter(nombre="mew").update(ataque_base=7)
    EstadoDeArchivo.objects.create(nombre="pokemon.dat", contenido=volcar(sin_tactica()).decode())
    assert meter(de_serie("pokemon.dat"), Origen.EDICION).aceptado
    assert vigente().especies["mew"].ataque_base == 7

    EstadoDeArchivo.objects.update(contenido=ArchivoDeEspecies().exportar().decode())
    meter(de_serie("pokemon.dat"), Origen.EDICION)
    assert vigente().especies["mew"].ataque_base == 100


def test_un_archivo_sin_tactica_no_deshace_lo_que_se_edito_de_ella(catalogo):
    Movimiento.objects.filter(nombre="rayo").update(precision=42, efectos="")
    AprendizajeTactico.objects.filter(especie__nombre="mew").delete()
    informe = meter(sin_tactica())
    assert (informe.problemas, informe.altas, informe.cambios) == ([], [], [])


def test_el_archivo_edita_los_movimientos_y_los_juegos(catalogo):
    pikachu = de_serie("pokemon.dat")["especies"][24]
    informe = meter(
        {
            "especies": [pikachu | {"movimientos_tacticos": "Rayo, Siesta"}],
            "movimientos": [{"nombre": "rayo", "tipo": "agua", "poder": 9, "precisión": "85 %"}],
            "movimientos_de_apoyo": [
                {"nombre": "siesta", "tipo": "normal", "usos": 1, "efectos": ["curar 75", "Sueño"]}
            ],
        }
    )
    assert informe.problemas == []
    rayo, siesta = juego("pikachu").values()
    assert (rayo.precision, rayo.efectos[0].cual) == (85, "paralisis")
    assert (siesta.poder, siesta.usos, siesta.efectos[0]) == (0, 1, Efecto("curar", cantidad=75))


@pytest.mark.parametrize(
    ("especie", "de_apoyo", "causa"),
    [
        ({"movimientos": ["hipnosis"]}, {}, "solo hay ataques"),
        ({"movimientos_tacticos": ["hipnosis"]}, {}, "Dale algún ataque"),
        ({"movimientos_tacticos": ["rayo", "hipnosos"]}, {}, "¿Quisiste decir hipnosis?"),
        ({"movimientos_tacticos": ["rayo", "rayo"]}, {}, "repetido"),
        ({}, {"efectos": ""}, "no hace nada"),
        ({}, {"efectos": "drenar 50%"}, "no hace daño"),
        ({}, {"efectos": "proteger, veneno"}, "va solo"),
        ({}, {"efectos": "congelar"}, "No existe el efecto"),
        ({}, {"precision": 0}, "entre 1 y 100"),
        ({}, {"prioridad": 8}, "entre -7 y 7"),
        ({}, {"usos": 0}, "entre 1 y 99"),
        ({}, {"poder": 40}, "no lo tiene"),
        ({}, {"nombre": "rayo"}, "Es un ataque de"),
    ],
)
def test_lo_que_no_se_podria_jugar_se_rechaza_con_su_causa(catalogo, especie, de_apoyo, causa):
    informe = meter(
        {
            "especies": [de_serie("pokemon.dat")["especies"][24] | especie],
            "movimientos_de_apoyo": [
                {"nombre": "x", "tipo": "hada", "efectos": "sueno"} | de_apoyo
            ],
        }
    )
    assert [causa in problema for problema in informe.problemas] == [True], informe.problemas
    assert not informe.aceptado
