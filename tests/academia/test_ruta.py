"""The daily route on two nodes, with a simulated clock."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from academia.dia import hoy
from academia.models import DiaDeRuta, IntentoDeRuta, SemanaDeRuta
from academia.ruta import dias, intentos, tabla
from academia.ruta.avance import Avance, lunes_de
from academia.ruta.trazado import Giro, trazar
from aulas import grupos
from aulas.models import Alumno, Docente
from aulas.moderacion.anulacion import Anulacion
from batallas.models import Batalla, EnCurso, Puntuacion
from entrenadores import catalogo, hechos
from entrenadores.models import Entrenador, Especie, Hecho, Movimiento, Pokemon
from nucleo import comandos
from nucleo.mensajes.forma import desajuste
from pokebatalla.consola import pintores
from pokebatalla.consola.contexto import Contexto
from pokebatalla.consola.lienzo import plasmar
from tests.apoyo.archivos import aceptado, crear_entrenador, exportado, libro_cuadra, rechazado
from tests.torneos.apoyo import Copa

pytestmark = pytest.mark.lento(0.7)
FUERTES = ("tauros", "kangaskhan", "dragonite", "snorlax", "gyarados", "arcanine")
DEBILES = ("caterpie", "weedle", "magikarp")


def hasta(simulado, dia, segundos):
    """Let the calendar reach that many seconds after the day's start."""
    simulado.suspender((hechos.principio_de(dia) - timezone.now()).total_seconds() + segundos)


@pytest.fixture
def ana(simulado):
    """At noon on a Wednesday, whose rivals cannot beat what it lends."""
    hasta(simulado, lunes_de(hoy()) + timedelta(days=9), 12 * 3600)
    trazado = trazar(hoy(), catalogo.vigente())
    especies = dict(trazado.catalogo.especies)
    for nombre in FUERTES:
        golpes = [m for m in especies[nombre].movimientos if m.poder]
        certero = replace(golpes[0], nombre="certero", tipo="normal", precision=100, efectos=())
        especies[nombre] = replace(
            especies[nombre],
            salud_base=999,
            ataque_base=999,
            movimientos=(replace(certero, poder=200, prioridad=0, usos=None),),
        )
    facil = replace(trazado.catalogo, especies=especies)
    dias.guardar(
        replace(
            trazado, giro=Giro.NINGUNO, prestados=FUERTES, rivales=(DEBILES,) * 7, catalogo=facil
        )
    )
    return simulado.jugador(0, "ana")


def combatir(jugador, linea="ruta seguir"):
    inicio = jugador(linea)
    assert jugador.evento("inicio")["id_batalla"] == inicio["id_batalla"]
    return inicio


def terminar(jugador):
    evento = jugador.vista
    while evento["evento"] != "fin":
        if evento["acciones"]:
            jugador(evento["acciones"][0])
        evento = jugador.evento("turno", "fin")
    return evento


def ganar(jugador):
    combatir(jugador)
    fin = terminar(jugador)
    assert fin["ganador"] == jugador.usuario
    return fin


def marca(jugador):
    datos = jugador("ruta")
    return datos["estado"], datos["etapa"], datos["vidas"]


def especies(varios):
    return [pokemon["especie"] for pokemon in varios]


def test_siete_etapas_pagan_20_cada_una_sin_elo_ni_xp_y_no_son_practicas(simulado, ana):
    ana(ana("ruta")["acciones"][0])

    finales = [ganar(ana) for _ in range(7)]

    assert {(f["proposito"], f["variante"]) for f in finales} == {("ruta", "tactica")}
    assert [f["jugadores"][1][4:] for f in finales] == ["facil", *["normal"] * 4, *["dificil"] * 2]
    assert {tuple(f["recompensa"][c] for c in ("monedas", "elo", "xp")) for f in finales} == {
        (20, 0, 0)
    }
    assert (marca(ana), ana("ruta")["acciones"]) == (("terminada", 7, 3), [])
    perfil = ana("perfil")
    assert (perfil["monedas"], perfil["practicas"]) == (240, {"victorias": 0, "derrotas": 0})
    assert libro_cuadra() and not Puntuacion.objects.exists()
    assert sorted(Hecho.objects.filter(clase="ruta").values_list("valor", flat=True)) == [
        *range(1, 8)
    ]
    errores = map(ana.error, ("ruta seguir", "ruta empezar 1,2,3", "revancha"))
    assert [*errores] == ["ruta_terminada", "ruta_empezada", "sin_revancha"]


def test_rendirse_o_irse_cuesta_una_vida_y_con_tres_se_acaba(simulado, ana):
    ana("ruta empezar 1,2,3")
    combatir(ana)
    assert (ana.error("ruta seguir"), ana("ruta")["acciones"]) == ("en_batalla", [])
    ana("rendirse")
    assert ana.evento("fin")["recompensa"]["monedas"] == 0
    combatir(ana)
    ana.cerrar()
    simulado.avanzar(16)
    ana = simulado.reanudar(ana, 1)
    assert marca(ana) == ("en_curso", 0, 1)
    ana("crear_sala")
    assert ana.error("ruta seguir") == "ya_en_sala"
    ana("salir_sala")
    combatir(ana)
    ana("rendirse")

    assert (marca(ana), ana("perfil")["monedas"]) == (("terminada", 0, 0), 100)


def test_cada_respuesta_tiene_su_tipo_y_se_dibuja_y_el_cambio_sale_a_combatir(simulado, ana):
    simulado.dar(ana, "mr_mime")

    def dibujo(linea):
        orden, datos = comandos.buscar(linea)[0], ana(linea)
        assert desajuste(datos, orden.responde.tipo, exacto=True) is None
        return plasmar(pintores.pintar_respuesta(orden.nombre, datos, Contexto("ana")), 60)

    assert "Mr_Mime" in dibujo("ruta")
    assert "Tu equipo" in dibujo("ruta empezar 1, 2, Mr. Mime")
    ganar(ana)
    assert "ruta cambiar mr_mime weedle" in ana("ruta")["acciones"]
    assert "Puedes quedarte" in dibujo("ruta")
    assert "Puedes quedarte" not in dibujo("ruta cambiar mr_mime weedle")
    assert "Etapa 2 de 7" in dibujo("ruta seguir weedle")
    assert especies(ana.evento("inicio")["propio"]["equipo"]) == ["weedle", *FUERTES[:2]]
    assert "ana (tú)" in dibujo("ruta tabla semana")


def test_el_dia_es_el_mismo_en_cada_nodo_aunque_un_admin_edite_o_borre(simulado):
    hasta(simulado, hoy() + timedelta(days=1), 3600)
    ana, luis = simulado.jugador(0), simulado.jugador(1)
    antes = ana("ruta")
    Especie.objects.update(evolucion_a=None, nivel_evolucion=None, ataque_base=1)
    Especie.objects.filter(nombre__in=especies(antes["prestados"])).delete()
    Movimiento.objects.filter(poder__gt=0).update(poder=1)

    assert luis("ruta") == antes
    luis(antes["acciones"][0])
    combatir(luis)
    for lado, previsto in (
        ("propio", antes["prestados"]),
        ("rival", antes["rivales"][0]["equipo"]),
    ):
        activo = luis.vista[lado]["activo"]
        assert activo["ataque"] == previsto[0]["ataque"]
        poderes = [[m["poder"] for m in uno["movimientos"]] for uno in (activo, previsto[0])]
        assert poderes[0] == poderes[1]


def test_soltar_un_pokemon_no_cambia_la_ruta_ni_la_ruta_retiene_a_ninguno(simulado, ana):
    assert simulado.dar(ana, "onix", "abra", *DEBILES)[:2] == [1, 2]
    ana("ruta empezar 1,onix,abra")
    combatir(ana)

    ana("liberar onix")
    ana("liberar abra")

    assert terminar(ana)["recompensa"]["pokemon"] == []
    assert especies(ana("ruta")["equipo"]) == ["tauros", "onix", "abra"]
    assert Pokemon.objects.count() == len(DEBILES)


def test_una_etapa_sobrevive_a_su_nodo_y_a_la_medianoche_y_paga_una_vez(simulado, ana):
    dia = hoy()
    ana("ruta empezar 1,2,3")
    inicio = ana("ruta seguir", unica="una")
    hasta(simulado, dia + timedelta(days=1), 1)
    for nodo in (0, 1):
        simulado.detener(nodo)
        simulado.arrancar(nodo)
    ana = simulado.reanudar(ana, 1)
    ana.evento("estado")

    assert (marca(ana), ana("ruta")["acciones"]) == (("sin_empezar", 0, 3), [])
    assert terminar(ana)["ganador"] == "ana"
    assert ana("ruta seguir", unica="una") == inicio
    assert (ana.error("ruta seguir"), simulado.pagos(inicio)) == ("sin_ruta", [20])
    assert ana.error(f"ruta empezar 1,2,3 dia={dia}") == "otro_dia"
    assert list(IntentoDeRuta.objects.values_list("dia", "etapas")) == [(dia, 1)]
    assert (ana("ruta tabla")["total"], ana("ruta tabla semana")["propia"]["etapas"]) == (0, 1)


def de_docente(copa):
    Docente.objects.create(pk=Entrenador.objects.get(username=copa.profe.usuario).pk)
    return copa


@pytest.mark.parametrize("sistema", ["suizo", "continuo"])
def test_una_ronda_anula_la_etapa_sin_quitar_una_vida_y_nadie_pierde_su_cruce(
    simulado, ana, sistema
):
    copa = de_docente(Copa(simulado, 2, f"sistema={sistema}", empezar=False))
    copa[1]("ruta empezar 1,2,3")
    combatir(copa[1])

    copa.dirigir("iniciar")

    assert copa[1].evento("fin", espera=2)["motivo"] == "nula"
    assert copa[1].evento("inicio", espera=3)["proposito"] == "torneo"
    assert not any("rendirse" in aviso["consejo"] for aviso in copa[1].recibidos("torneo"))
    assert marca(copa[1]) == ("en_curso", 0, 3)


def test_nadie_anula_su_etapa_con_el_torneo_de_un_amigo_ni_entrando_tarde_en_otro(simulado, ana):
    copa = Copa(simulado, 2, "sistema=continuo", empezar=False)
    ana("ruta empezar 1,2,3")
    copa[1]("ruta empezar 1,2,3")
    de_ana, de_j1 = combatir(ana), combatir(copa[1])

    copa.dirigir("iniciar")
    simulado.avanzar(3)
    assert copa[1]("ruta")["id_batalla"] == de_j1["id_batalla"]

    de_docente(copa)
    ana(f"unirse_torneo {copa.id}")
    simulado.avanzar(3)
    assert copa[1].evento("fin")["motivo"] == "nula"
    assert ana("ruta")["id_batalla"] == de_ana["id_batalla"]


def test_entre_las_jornadas_de_una_liga_se_juega_la_ruta(simulado, ana):
    copa = Copa(simulado, 2, "rondas=3 liga=si")
    copa.gana(1, 2)
    simulado.esperar_a(lambda: copa.datos["estado"] == "pausado")
    copa[1]("ruta empezar 1,2,3")

    inicio = copa[1]("ruta seguir")

    simulado.avanzar(10)
    assert copa[1]("ruta")["id_batalla"] == inicio["id_batalla"]


def test_mientras_compite_no_empieza_etapas_y_eliminado_si(simulado, ana):
    copa = Copa(simulado, 4, "sistema=eliminatoria")
    for numero in (1, 4):
        copa[numero]("ruta empezar 1,2,3")
    copa[4]("rendirse")

    assert copa[1].error("ruta seguir") == "ya_en_torneo"
    inicio = copa[4]("ruta seguir")
    simulado.avanzar(3)
    assert copa[4]("ruta")["id_batalla"] == inicio["id_batalla"]


def test_una_etapa_se_liquida_aunque_su_intento_ya_no_exista(simulado, ana):
    ana("ruta empezar 1,2,3")
    combatir(ana)

    IntentoDeRuta.objects.all().delete()
    ana("rendirse")

    assert not EnCurso.objects.exists()


def test_un_docente_no_anula_una_etapa(simulado, ana):
    marta = crear_entrenador("marta")
    alumna = Alumno.objects.create(
        entrenador=Entrenador.objects.get(username="ana"), grupo=grupos.crear(marta, "3 A")
    )
    ana("ruta empezar 1,2,3")

    anulacion = Anulacion.de(alumna, [ganar(ana)["id_batalla"]], grupos.de(marta))

    assert anulacion.batallas == []


def test_desde_los_archivos_vuelve_el_dia_y_la_batalla_perdida_no_cuesta_una_vida(simulado, ana):
    ana("ruta empezar 1,2,3")
    ganar(ana)
    con_cambio = exportado("academia.dat")
    combatir(ana)
    antes, documento = ana("ruta"), exportado("academia.dat")
    simulado.detener(0)
    simulado.detener(1)
    for modelo in (IntentoDeRuta, SemanaDeRuta, DiaDeRuta, Batalla):
        modelo.objects.all().delete()
    simulado.arrancar(0)

    aceptado(documento)

    assert exportado("academia.dat") == documento
    ana = simulado.reanudar(ana)
    assert ana("ruta") == antes | {"id_batalla": None, "acciones": ["ruta seguir"]}
    assert ana("ruta tabla semana")["propia"]["etapas"] == 1
    ganar(ana)
    aceptado(con_cambio)
    assert marca(ana) == ("en_curso", 2, 3)


def test_un_archivo_con_una_ruta_imposible_se_rechaza_y_una_especie_ajena_se_suple(simulado, ana):
    ana("ruta empezar 1,2,3")
    documento = exportado("academia.dat")
    (dia,), (suya,) = documento["dias_de_ruta"], documento["rutas"]

    def con(**campos):
        return documento | {"rutas": [suya | {"dias": [suya["dias"][0] | campos]}]}

    assert "entre 0 y 7" in rechazado(con(etapa=8))
    assert "3 especies distintas" in rechazado(con(equipo="mew,mew,abra"))
    assert "no lo describe" in rechazado(documento | {"dias_de_ruta": [dia | {"movimientos": []}]})
    aceptado(con(etapa=1, equipo="tauros,de_otro_servidor,abra"))
    combatir(ana)
    assert especies(ana.vista["propio"]["equipo"]) == ["tauros", "kangaskhan", "abra"]


def test_la_tabla_suma_los_tres_mejores_dias_y_un_grupo_solo_lo_ven_los_suyos(simulado, ana):
    lunes = lunes_de(hoy())
    por_dia = {
        "ana": [7, 1, 1, 2, 0],
        "eva": [0, 3, 4, 5, 6],
        "luis": [0, 2, 2, 2],
        "baja": [0, 7, 7, 7],
    }
    for usuario, etapas in por_dia.items():
        cuenta = Entrenador.objects.filter(username=usuario).first() or crear_entrenador(usuario)
        for n, ganadas in enumerate(etapas, -1):  # From the Sunday before.
            intento = IntentoDeRuta(entrenador=cuenta, dia=lunes + timedelta(days=n))
            intentos.guardar(intento, Avance(DEBILES, ganadas, 0))
            tabla.sumar_la_semana(cuenta.pk, intento.dia)
    Entrenador.objects.filter(username="baja").update(is_active=False)
    marta = crear_entrenador("marta")
    for grupo, usuarios in {"3 A": ["ana", "eva"], "3 B": ["luis"]}.items():
        creado = grupos.crear(marta, grupo)
        for cuenta in Entrenador.objects.filter(username__in=usuarios):
            Alumno.objects.create(entrenador=cuenta, grupo=creado)

    def filas(linea):
        return [tuple(fila.values()) for fila in ana(linea)["tabla"]]

    assert filas("ruta tabla") == [(1, "eva", 5), (2, "ana", 2), (2, "luis", 2)]
    assert filas("ruta tabla semana") == [(1, "eva", 15), (2, "luis", 6), (3, "ana", 4)]
    assert filas("ruta tabla semana grupo=mio") == [(1, "eva", 15), (2, "ana", 4)]
    ajeno, ninguno = (ana.pedir(f'ruta tabla grupo="3 {letra}"') for letra in "BC")
    assert ajeno["mensaje"].replace("3 B", "3 C") == ninguno["mensaje"]
    assert ana("ruta tabla")["grupos"] == ["3 A"]
