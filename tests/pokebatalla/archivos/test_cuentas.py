"""Importing trainers from other programs' files."""

import base64
import hashlib

import pytest

from entrenadores import cuentas, equipos
from entrenadores.models import Entrenador, Pokemon
from nucleo.errores import ErrorDeJuego
from tests.apoyo.archivos import (
    CLAVE_1234,
    aceptado,
    crear_entrenador,
    exportado,
    libro_cuadra,
    rechazado,
)

pytestmark = [pytest.mark.usefixtures("catalogo"), pytest.mark.lento(0.2)]
TRES = ["onix", "abra", "abra"]
RITA = {"usuario": "rita", "clave": CLAVE_1234}


def entra(usuario, clave):
    try:
        return not cuentas.comprobar(usuario, clave, "127.0.0.1").nueva
    except ErrorDeJuego:
        return False


def resumen(usuario):
    cuenta = Entrenador.objects.get(username=usuario)
    return {
        "monedas": cuenta.monedas,
        "pokemon": sorted(cuenta.inventario.values_list("especie__nombre", "nivel")),
        "sobres": list(cuenta.sobres.values_list("tipo__tipo", flat=True)),
        "equipos": {
            equipo["nombre"]: [(p["especie"], p["nivel"]) for p in equipo["pokemon"]]
            for equipo in equipos.listar(cuenta.pk)
        },
    }


@pytest.mark.parametrize(
    "documento",
    [
        [
            {
                **RITA,
                "monedas": 55,
                "inventario": [
                    {"id": 900, "especie": "Onix"},
                    {"id": 70, "especie": "abra"},
                    {"id": 81, "especie": "abra", "nivel": 15},
                ],
                "sobres_pendientes": 2,
                "equipos_guardados": {"Mi Equipo": [900, "#81", "70"]},
            }
        ],
        {
            "usuarios": {
                "Rita": {
                    "contraseña": CLAVE_1234,
                    "Monedas": "55",
                    "inventario": ["onix", "abra", {"nombre": "Abra", "level": 15}],
                    "sobres": {"basico": 2},
                    "equipos": [{"nombre": "mi_equipo", "miembros": "onix, abra, abra"}],
                }
            }
        },
        {
            "rita": {
                "password": CLAVE_1234,
                "coins": 55,
                "pokemon": {"a": "onix", "b": {"especie": "abra", "nivel": 15}, "abra": 1},
                "sobres_pendientes": ["sobre_basico", {"id": "x1", "tipo": "Básico"}],
                "teams": {"mi equipo": {"pokemon_ids": ["a", {"id": "b"}, "abra"]}},
            }
        },
    ],
)
def test_cada_forma_de_un_entrenador_da_el_mismo_resultado_y_repetirla_no_duplica(documento):
    for _ in range(2):
        aceptado(documento)
        assert resumen("rita") == {
            "monedas": 55,
            "pokemon": [("abra", 10), ("abra", 15), ("onix", 10)],
            "sobres": ["basico", "basico"],
            "equipos": {"mi_equipo": [("onix", 10), ("abra", 15), ("abra", 10)]},
        }
    assert libro_cuadra()


@pytest.mark.parametrize(
    "resto",
    [
        {},
        {"inventario": [], "sobres": 0},
        {"inventario": ["togepi"], "revision": 3},
        {"monedas": None, "elo": "", "inventario": "", "sobres": None, "equipos": "", "id": ""},
    ],
)
def test_quien_viene_sin_nada_con_que_jugar_empieza_como_todos(resto):
    aceptado([RITA | resto], omitir_invalidos="revision" in resto)
    assert resumen("rita") == {"monedas": 100, "pokemon": [], "sobres": ["basico"], "equipos": {}}


@pytest.mark.parametrize(
    "escrita",
    [
        "1234",
        1234,
        CLAVE_1234,
        CLAVE_1234.removeprefix("argon2"),
        hashlib.sha256(b"1234").hexdigest().upper(),
        base64.b64encode(hashlib.sha256(b"1234").digest()).decode(),
    ],
)
def test_la_clave_sigue_valiendo_y_solo_se_guarda_cifrada(escrita):
    aceptado([{"usuario": "rita", "clave": escrita}])
    assert entra("rita", "1234")
    assert not entra("rita", "12345")
    assert "$argon2id$" in exportado("trainers.dat")["entrenadores"][0]["clave"]


def test_un_cifrado_desconocido_no_se_toma_por_la_clave():
    bcrypt = "$2b$12$" + "a" * 53
    informe = aceptado([{"usuario": "rita", "clave": bcrypt}])
    assert "No podrá entrar" in informe.avisos[0]
    assert not entra("rita", bcrypt)


@pytest.mark.parametrize("clave", ["secreta" * 20, "argon2$secreta", "", None, ["secreta"], 7.5])
def test_una_clave_invalida_se_rechaza_sin_citarla(clave):
    problemas = rechazado([{"usuario": "rita", "clave": clave}])
    assert "«rita»: clave" in problemas
    assert "secreta" not in problemas and "7.5" not in problemas


def test_se_listan_todos_los_problemas_y_omitirlos_cuesta_lo_menos_posible():
    documento = {
        "rita": {**RITA, "inventario": [*TRES, "togepi"], "equipos": {"duo": ["onix", "abra"]}},
        "José": {"clave": "a"},
        "jose": {"clave": "b"},
        "no vale": {"clave": "c"},
    }
    problemas = rechazado(documento)
    for causa in ("«togepi» es desconocida", "«José» y «jose»", "«no vale»"):
        assert causa in problemas
    assert aceptado(documento, omitir_invalidos=True).altas == ["entrenador rita"]
    assert (len(resumen("rita")["pokemon"]), resumen("rita")["equipos"]) == (3, {})


@pytest.mark.parametrize(
    ("miembros", "causa"),
    [
        ([1, 1, 2], "dos veces"),
        ([1, 2, 9999], "#9999 no está en su inventario"),
        ([1, "onix", 2], "no queda ningún «onix»"),
    ],
)
def test_un_equipo_mal_escrito_no_cuesta_una_cuenta_nueva_ni_pisa_el_de_una_que_existe(
    miembros, causa
):
    inventario = [{"id": id, "especie": especie} for id, especie in enumerate(TRES, 1)]
    cuenta = {**RITA, "revision": 1, "inventario": inventario, "equipos": {"x": miembros}}
    assert causa in "".join(aceptado([cuenta]).avisos)
    assert not any(e["completo"] for e in equipos.listar(Entrenador.objects.get().pk))
    [cuenta] = exportado("trainers.dat")["entrenadores"]
    ids = {n: pokemon["id"] for n, pokemon in enumerate(cuenta["inventario"], 1)}
    miembros = [ids.get(miembro, miembro) for miembro in miembros]
    assert causa in rechazado([cuenta | {"equipos_guardados": {"y": miembros}}])


def test_un_registro_sin_revision_no_toca_una_cuenta_que_existe():
    crear_entrenador("rita", *TRES)
    informe = aceptado([{"usuario": "Rita", "clave": "otra", "monedas": 9999}])
    assert "no trae revision" in informe.avisos[0]
    assert resumen("rita")["monedas"] == 100
    assert entra("rita", "1234")


def test_una_importacion_no_da_permisos_ni_la_clave_de_quien_los_tiene():
    crear_entrenador("profe", is_staff=True, is_superuser=True)
    informe = aceptado(
        [
            {**RITA, "is_staff": True, "is_superuser": True},
            {"usuario": "profe", "clave": "mia", "revision": 999},
        ]
    )
    assert list(Entrenador.objects.filter(is_staff=True).values_list("username")) == [("profe",)]
    assert not Entrenador.objects.get(username="rita").is_superuser
    assert entra("profe", "1234")
    assert any("nunca da permisos" in aviso for aviso in informe.avisos)


def test_los_ids_de_otro_servidor_no_pisan_los_de_este_ni_llenan_sus_huecos():
    ana = crear_entrenador("ana", *TRES)
    suyo, liberado, _ = ana.inventario.order_by("pk").values_list("pk", flat=True)
    Pokemon.objects.filter(pk=liberado).delete()
    inventario = [{"id": id, "especie": "mew"} for id in (suyo, liberado, 5000)]
    equipo = {"x": [suyo, liberado, 5000]}
    documento = [{**RITA, "id": ana.pk, "revision": 4, "inventario": inventario, "equipos": equipo}]
    aceptado(documento)
    ids = set(Pokemon.objects.filter(entrenador__username="rita").values_list("pk", flat=True))
    assert 5000 in ids and not ids & {suyo, liberado}
    assert resumen("rita")["equipos"] == {"x": [("mew", 10)] * 3}
    assert len(resumen("ana")["pokemon"]) == 2
    antes = exportado("trainers.dat")
    aceptado(documento)
    assert exportado("trainers.dat") == antes


def test_una_importacion_larga_dice_por_donde_va():
    pasos = []
    documento = [{"usuario": f"j{n}", "clave": CLAVE_1234} for n in range(3)]
    aceptado(documento, avance=lambda *paso: pasos.append(paso))
    assert [p for p in pasos if p[0] == "Cifrando claves"] == [
        ("Cifrando claves", n, 3) for n in (1, 2, 3)
    ]
