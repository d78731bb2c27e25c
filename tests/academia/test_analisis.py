"""What an analysis says of a battle. `benchmarks.analisis` measures how often it is right."""

from dataclasses import replace
from functools import partial
from random import Random

import pytest

from academia.analisis import decisiones, ensayos, informe
from batallas import reglamentos
from batallas.combate import Combate
from batallas.motor.estado import NULA, Desenlace, Instantanea, Motivo
from batallas.tactica.azar import tirar
from batallas.variantes import ESPEJO
from entrenadores.fichas import Efecto, FichaDeMovimiento
from tests.apoyo.combate import GOLPE, catalogo_de, especie, pokemon, trio

FUERTE = FichaDeMovimiento("mazazo", "lucha", 400)  # It takes 42 to 50 of 100.
FLOJO = FichaDeMovimiento("caricia", "lucha", 1)
RAPIDO = FichaDeMovimiento("relampago", "lucha", 100, prioridad=1)
CATALOGO = catalogo_de(especie("comodin"))


def duelo(uno, otro, formato=2):
    return Instantanea(((uno,), (otro,)), {}, formato, "tactica" if formato == 2 else "clasica")


def analizar(instantanea, jugadas, desenlace=None, semilla="s", catalogo=CATALOGO):
    desenlace = desenlace or reglamentos.reconstruir(instantanea, semilla, jugadas).estado.desenlace
    return informe.analizar(instantanea, semilla, jugadas, desenlace, catalogo)


def momentos(hecho, lado):
    return [
        (m["turno"], m["clase"], m["jugada"], m["mejor"]) for m in hecho["lados"][lado]["momentos"]
    ]


def carrera(formato=2):
    """Three blows decide, and the first side is faster."""
    uno = pokemon("ana", movimientos=(FUERTE, FLOJO), velocidad=101, salud_maxima=110)
    return duelo(uno, pokemon("luis", movimientos=(FUERTE, FLOJO), salud_maxima=110), formato)


@pytest.mark.parametrize("formato", [1, 2])
def test_regalar_una_carrera_ganada_es_un_error_y_la_curva_cae_ahi(formato):
    hecho = analizar(carrera(formato), "112111")
    assert momentos(hecho, 0) == [(2, "error", "2", "1")] and momentos(hecho, 1) == []
    assert [round(punto) for punto in hecho["curva"]] == [1, 1, 0, 0] and hecho["curva"][-1] == 0
    assert not hecho["decidieron_los_equipos"]
    texto = hecho["lados"][0]["momentos"][0]["explicacion"]
    assert "Mazazo le quitaba de 42 a 50 de salud a su Luis" in texto
    assert "con Mazazo ganas casi siempre; con Caricia, " in texto


def test_lo_que_eligio_el_rival_a_la_vez_no_cambia_el_juicio():
    rendida = Desenlace(Motivo.RENDICION, 1)
    juicios = [analizar(carrera(), f"112{suya}", rendida)["lados"][0]["momentos"] for suya in "12p"]
    assert juicios[0] and juicios[0] == juicios[1] == juicios[2]


def test_una_sospecha_que_el_motor_no_confirma_no_es_un_error(monkeypatch):
    iguales = pokemon(movimientos=(FUERTE, replace(FUERTE, nombre="gemelo")), salud_maxima=110)
    # An estimate that suspects every choice.
    monkeypatch.setattr(decisiones._Sospecha, "ganancia", 0.9)
    hecho = analizar(duelo(iguales, iguales), "121212")
    assert {m[1] for lado in (0, 1) for m in momentos(hecho, lado)} <= {"suerte"}
    assert "ningún error claro" in hecho["lados"][0]["resumen"]


def test_la_confirmacion_no_usa_los_dados_de_la_criba():
    criba, confirmacion = (
        {dados for dados, _ in ensayos._tiradas(2, serie)} for serie in ("criba", "confirmacion")
    )
    assert len(criba) > 2000 and not criba & confirmacion


def test_una_banca_que_no_se_veia_no_convierte_una_jugada_en_error():
    """Only a switch to the ghost beats the hidden bench, and nothing on show suggested it."""
    mios = pokemon("ana", movimientos=(FUERTE,)), pokemon("espectro", tipos=("fantasma",))
    visto = pokemon("comodin", movimientos=(FLOJO,), salud_maxima=40)
    ogro = pokemon("ogro", movimientos=(replace(FUERTE, poder=4000),), velocidad=200)
    tabla = {"lucha": {"fantasma": 0.5}}
    debiles = catalogo_de(especie("comodin", movimientos=(FLOJO,)))
    instantanea = Instantanea((mios, (visto, ogro)), tabla)
    estado = reglamentos.CLASICO.inicial(instantanea)
    mundos = ensayos.Ensayos(instantanea, debiles).mundos(estado, "criba", [None], visto_por=0)
    for _, mundo in zip(range(20), mundos, strict=False):
        assert [p.especie for p in mundo.estado.instantanea.equipos[1]] == ["comodin"] * 2
    assert momentos(analizar(instantanea, "111111", catalogo=debiles), 0) == []


def test_un_fallo_que_decide_es_suerte_para_los_dos_y_error_de_nadie():
    casi = replace(FUERTE, precision=90)
    uno = pokemon("ana", movimientos=(casi,), velocidad=101, salud_maxima=40)
    instantanea = duelo(uno, pokemon("luis", movimientos=(FUERTE,), salud_maxima=40))
    semilla = next(s for s in map(str, range(999)) if tirar(s, 1).dados[0].precision >= 90)
    hecho = analizar(instantanea, "11", semilla=semilla)
    assert momentos(hecho, 0) == momentos(hecho, 1) == [(1, "suerte", "1", None)]
    mala, buena = (lado["momentos"][0]["explicacion"] for lado in hecho["lados"])
    assert mala.startswith("Mala suerte: tu Ana falló con Mazazo. Pasa 10 de cada 100 veces.")
    assert buena.startswith("Buena suerte: su Ana falló con Mazazo.")


def test_fallar_un_golpe_arriesgado_sin_necesidad_es_un_error_y_no_mala_suerte():
    arriesgado = replace(FUERTE, nombre="ruleta", precision=60)
    uno = pokemon("ana", movimientos=(arriesgado, FUERTE), velocidad=101, salud_maxima=40)
    instantanea = duelo(uno, pokemon("luis", movimientos=(FUERTE,), salud_maxima=40))
    semilla = next(s for s in map(str, range(999)) if tirar(s, 1).dados[0].precision >= 60)
    hecho = analizar(instantanea, "11", semilla=semilla)
    assert momentos(hecho, 0) == [(1, "error", "1", "2")]
    assert "Ruleta falla 40 de cada 100 veces" in hecho["lados"][0]["momentos"][0]["explicacion"]
    assert momentos(hecho, 1) == [(1, "suerte", "1", None)]


def test_rematar_con_prioridad_en_vez_de_pegar_mas_fuerte_es_un_acierto():
    uno = pokemon("ana", movimientos=(FUERTE, RAPIDO), velocidad=1, salud_maxima=40)
    hecho = analizar(duelo(uno, pokemon("luis", movimientos=(FUERTE,), salud_maxima=10)), "21")
    assert momentos(hecho, 0) == [(1, "acierto", "2", "2")]
    momento = hecho["lados"][0]["momentos"][0]
    assert "Tiene prioridad" in momento["explicacion"]
    assert momento["buenas"] == ["2"] and set(momento["veredictos"]) == {"1", "2", "p"}


def test_quedarse_sin_tiempo_se_cuenta_como_tal():
    hecho = analizar(carrera(), "11t111")
    assert momentos(hecho, 0) == [(2, "error", "p", "1")]
    assert hecho["lados"][0]["momentos"][0]["explicacion"].startswith("Se te acabó el tiempo.")


def test_en_clasica_dice_que_decidieron_los_equipos_solo_si_fue_asi():
    fuertes = trio("f", movimientos=(FUERTE,), ataque=300)
    instantanea = Instantanea((tuple(fuertes), tuple(trio("d"))), {})
    hecho = analizar(instantanea, "111111")
    assert hecho["decidieron_los_equipos"]
    assert all("Decidieron los equipos" in lado["resumen"] for lado in hecho["lados"])
    rendida = analizar(instantanea, "11", Desenlace(Motivo.RENDICION, 1))
    assert not rendida["decidieron_los_equipos"] and 0.9 < rendida["curva"][-1] < 1
    assert rendida["lados"][0]["resumen"].startswith("Te rendiste. En esa posición")


def test_no_decidieron_los_equipos_si_bastaba_con_empezar_con_otro():
    """The fast one beats their lead and the sturdy one their second. A switch is a knockout."""
    fragil = partial(pokemon, movimientos=(FUERTE,), salud_maxima=40)
    mios = fragil("duro", velocidad=1, salud_maxima=60), fragil("veloz", velocidad=200)
    suyos = fragil("ogro", ataque=300), fragil("rayo", velocidad=300)
    instantanea = Instantanea((mios, suyos), {})
    inicio = reglamentos.CLASICO.inicial(instantanea)
    assert not informe._sin_opciones(ensayos.Ensayos(instantanea, CATALOGO), inicio, 0)


def test_no_decidieron_los_equipos_si_el_perdedor_llego_a_tenerla_ganada():
    uno = pokemon("ana", movimientos=(FUERTE,), salud_maxima=110)
    otro = pokemon("luis", movimientos=(FUERTE,), velocidad=101, salud_maxima=110)
    hecho = analizar(duelo(uno, otro, 1), "1p11", Desenlace(Motivo.RENDICION, 1))
    assert hecho["curva"][0] < informe.NUNCA_CERCA < 0.5 < hecho["curva"][-1]
    assert not hecho["decidieron_los_equipos"]


def test_una_cifra_que_no_cuenta_con_cambios_lo_dice_si_aun_se_podia_cambiar():
    rendida = Desenlace(Motivo.RENDICION, 1)
    trios = Instantanea((tuple(trio("a")), tuple(trio("b"))), {})
    assert "si nadie cambia" in analizar(trios, "11", rendida)["lados"][0]["resumen"]
    assert "si nadie cambia" not in analizar(carrera(), "11", rendida)["lados"][0]["resumen"]


def test_elegir_a_los_tres_flojos_es_un_error_elija_lo_que_elija_el_rival():
    seis = tuple(
        pokemon(f"p{n}", id=n + 1, movimientos=(FUERTE,), ataque=300 if n > 2 else 100)
        for n in range(6)
    )
    combate = Combate(Instantanea(((), ()), {}, 2, "espejo", prestados=seis), "s")
    combate.elegir(0, "elegir 1,2,3")
    combate.elegir(1, "elegir 4,5,6")
    inicio = reglamentos.TACTICO.inicial(replace(combate.estado.instantanea, equipos=((), ())))
    hecho = analizar(inicio.instantanea, combate.jugadas, Desenlace(Motivo.ABANDONO, 1))
    (momento,) = hecho["lados"][0]["momentos"]
    mejor = next(a for a in inicio.acciones(0) if a.letra == momento["mejor"])
    assert (momento["clase"], set(mejor.puestos)) == ("error", {3, 4, 5})
    assert hecho["curva"][0] == 0.5 and momentos(hecho, 1) == []


@pytest.mark.parametrize("jugadas", ["", "Ā.", "tt"])
def test_una_batalla_sin_golpes_tiene_curva_y_nada_inventado(catalogo_puro, jugadas):
    instantanea = ESPEJO.preparar(catalogo_puro, (), (), Random(3))
    iguales = tuple(pokemon(id=n, movimientos=(FUERTE,), ataque=300) for n in range(1, 7))
    hecho = analizar(replace(instantanea, prestados=iguales), jugadas, NULA)
    assert len(hecho["curva"]) == 1 + (jugadas == "tt")
    assert hecho["lados"][0] == {
        "resumen": "La batalla fue nula. No hay jugadas que analizar.",
        "momentos": [],
    }


def test_un_pokemon_sin_movimientos_o_sin_usos_no_rompe_el_analisis():
    unico = replace(GOLPE, usos=1)
    cura = FichaDeMovimiento("cura", "normal", 0, efectos=(Efecto("curar", cantidad=50),), usos=1)
    instantanea = duelo(pokemon(movimientos=()), pokemon(movimientos=(unico, cura)))
    assert len(analizar(instantanea, "p1p2pp", NULA)["curva"]) == 4


def test_la_batalla_mas_larga_cabe_en_el_trabajo_y_siempre_da_lo_mismo(monkeypatch):
    muros = [tuple(trio(p, movimientos=(FLOJO,) * 4, salud_maxima=900)) for p in "ab"]
    usados = []

    class Contados(ensayos.Ensayos):
        def __init__(self, *argumentos):
            super().__init__(*argumentos)
            usados.append(self)

    monkeypatch.setattr(informe, "Ensayos", Contados)
    hecho = analizar(Instantanea((muros[0], muros[1]), {}), "1234" * 150)
    assert len(hecho["curva"]) == 301 and momentos(hecho, 0) == []
    assert usados[0].gastado < 1.1 * informe.TRABAJO
    assert analizar(carrera(), "112111") == analizar(carrera(), "112111")
