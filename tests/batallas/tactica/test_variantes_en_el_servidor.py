"""The variants wherever a battle starts, with real nodes on a simulated clock."""

import json
from random import Random

import pytest

from batallas import reglamentos
from batallas.archivos import Diario
from batallas.combate import Combate
from batallas.models import Batalla, Puntuacion, Resultado
from batallas.motor.relojes import Ritmo
from batallas.partida import arranque
from batallas.variantes import ESPEJO, VARIANTES
from entrenadores.models import Entrenador
from nucleo.archivos import Informe, Origen, importar
from nucleo.mensajes.batalla import EventoFin, EventoInicio, EventoTurno
from nucleo.mensajes.forma import desajuste

TIPOS_DE_EVENTO = {"inicio": EventoInicio, "turno": EventoTurno, "fin": EventoFin}


def empezar(uno, otro, variante, tiempo_turno=300):
    sala = uno(f"crear_sala variante={variante} tiempo_turno={tiempo_turno}")["id_sala"]
    otro(f"unirse_sala {sala} variante={variante}")
    return uno("iniciar_batalla")["id_batalla"]


def jugar(*jugadores, hasta=lambda vista: False):
    """Each answers every event with one of `acciones`. Gives each turn's events and lines."""
    azar, turnos = Random(1), []
    while True:
        eventos = [jugador.evento("inicio", "turno", "fin") for jugador in jugadores]
        lineas = {}
        turnos.append((eventos, lineas))
        for evento in eventos:
            assert desajuste(evento, TIPOS_DE_EVENTO[evento["evento"]], exacto=True) is None
        if eventos[0]["evento"] == "fin" or hasta(eventos[0]):
            return turnos
        for lado, (jugador, evento) in enumerate(zip(jugadores, eventos, strict=True)):
            if evento["acciones"]:
                ataques = [
                    f"ataque {opcion['nombre']}"
                    for opcion in evento["opciones"]
                    if opcion["dano_maximo"]
                ]
                lineas[lado] = azar.choice(ataques or evento["acciones"])
                jugador(lineas[lado], turno=evento["turno"])


@pytest.mark.parametrize("variante", VARIANTES)
def test_el_servidor_da_las_vistas_del_combate_y_puntua_solo_esa_variante(simulado, variante):
    ana, luis = simulado.pareja()
    id = empezar(ana, luis, variante)
    *turnos, (fines, _) = jugar(ana, luis)

    batalla = Batalla.objects.get(pk=id)
    instantanea = reglamentos.leer_instantanea(batalla.instantanea)
    combate = Combate(instantanea, batalla.semilla, (ana.usuario, luis.usuario))
    for eventos, lineas in turnos:
        for lado, evento in enumerate(eventos):
            vista = json.loads(json.dumps(combate.vista(lado)))
            assert {campo: evento[campo] for campo in vista} == vista
        for lado, linea in lineas.items():
            combate.elegir(lado, linea)
    assert combate.jugadas == batalla.resultado.jugadas
    niveles = {p["nivel"] for p in turnos[-1][0][0]["propio"]["equipo"]}
    assert niveles == {10 if variante == "clasica" else 50}

    gana = combate.desenlace.ganador
    ganador, premio = (ana, luis)[gana], fines[gana]["recompensa"]
    xp = 0 if variante == "espejo" else 300 + 20 * 10
    assert (premio["monedas"], premio["elo_nuevo"], premio["xp"]) == (100, 1016, xp)
    for otra in VARIANTES:
        tabla = ganador(f"clasificacion variante={otra}")
        fila = tabla["propia"]
        assert (fila["elo"], fila["victorias"]) == ((1016, 1) if otra == variante else (1000, 0))
        assert sum(fila["elo"] for fila in tabla["clasificacion"]) == 2000
    repeticion = ana(f"repeticion {id}")
    assert [t["sucesos"] for t in repeticion["turnos"]][-1] == fines[0]["sucesos"]
    assert ana("historial")["batallas"][0]["variante"] == repeticion["variante"] == variante
    assert json.loads(Diario().exportar()).get("variante", "clasica") == variante


@pytest.mark.parametrize("variante", ["nivelada", "tactica", "espejo"])
def test_una_practica_llega_al_final_y_su_revancha_conserva_la_variante(simulado, variante):
    ana = simulado.jugador() if variante == "espejo" else simulado.jugador().preparar()
    ana(f"practicar facil variante={variante}")
    (fin,), _ = jugar(ana)[-1]
    assert (fin["motivo"], fin["recompensa"]["elo"]) == ("victoria", 0)
    assert not Puntuacion.objects.exists()
    assert ana("revancha")["variante"] == ana.evento("inicio")["variante"] == variante


def test_una_practica_recuperada_de_battles_log_sigue_contando_como_practica(simulado):
    ana = simulado.jugador()
    ana("practicar facil variante=espejo")
    ana("rendirse")
    linea = json.loads(Diario().exportar())
    Batalla.objects.all().delete()
    assert importar(Diario(), [linea], Informe(Origen.RECONSTRUCCION)).problemas == []
    assert ana("perfil")["practicas"] == {"victorias": 0, "derrotas": 1}
    assert ana("revancha")["variante"] == "espejo"


def test_solo_entra_en_unas_reglas_tacticas_quien_las_nombra(simulado):
    ana, luis = simulado.jugador(0), simulado.jugador(1)
    sala = ana("crear_sala variante=Espejo")
    assert (sala["variante"], sala["jugadores"][0]["listo"]) == ("espejo", True)
    assert luis.error(f"unirse_sala {sala['id_sala']}") == "otra_variante"
    assert luis.error(f"unirse_sala {sala['id_sala']} variante=tactica") == "otra_variante"
    assert luis.error("practicar variante=espejito") == "argumentos_invalidos"
    ana("salir_sala")

    ana(f"retar {luis.usuario} variante=espejo")
    assert luis.evento("reto")["variante"] == "espejo"
    assert luis("estado")["variante_de_retos"] == {ana.usuario: "espejo"}
    assert luis.error(f"aceptar {ana.usuario}") == "otra_variante"
    assert luis.preparar()(f"retar {ana.usuario}")["id_batalla"] is None  # Another challenge.
    assert luis(f"aceptar {ana.usuario} variante=cualquiera")["id_batalla"]

    ana("rendirse")  # Before anyone has a team.
    assert luis.evento("fin")["sobrevivientes"] == []
    assert Resultado.objects.get().resumen.endswith("por rendición en 0 turnos.")
    ana("revancha")
    assert luis("revancha")["variante"] == "espejo"


def test_la_busqueda_no_mezcla_variantes_y_tarda_mas_entre_equipos_desiguales(simulado):
    novato, veterano, espejo = (simulado.jugador(n % 2) for n in range(3))
    for jugador in (novato, veterano):
        simulado.dar(jugador, "pidgey", "rattata", "caterpie")
    fuertes = simulado.dar(veterano, "mewtwo", "dragonite", "snorlax", nivel=50)
    veterano("seleccionar_equipo pidgey,rattata,caterpie")
    espejo("buscar_batalla variante=espejo")
    veterano("buscar_batalla")
    veterano("seleccionar_equipo " + ",".join(f"#{id}" for id in fuertes))
    assert novato("buscar_batalla")["buscando"]
    simulado.avanzar(50)
    assert not novato.recibidos("inicio")
    assert novato.evento("inicio", espera=15)["rival"]["usuario"] == veterano.usuario
    assert espejo("estado")["situacion"] == "buscando"


def test_sin_tiempo_salen_los_tres_primeros_y_luego_el_siguiente_sano(simulado):
    ana, luis = simulado.jugador(0), simulado.jugador(1)
    ids = [Entrenador.objects.get(username=jugador.usuario).pk for jugador in (ana, luis)]
    simulado.escribir(lambda nodo: arranque.entre(nodo, *ids, ESPEJO, Ritmo(1), "torneo"))
    assert ana.error("pasar") == "fuera_de_fase"
    ana("elegir 6 5 4")
    assert ana.error("elegir 1,2,3") == "ya_elegiste"
    assert ana("estado")["acciones"] == []
    assert [p["id"] for p in luis.evento("turno")["propio"]["equipo"]] == [1, 2, 3]
    while (vista := ana.evento("turno"))["fase"] == "accion":
        ana.atacar() if any(o["dano_maximo"] for o in vista["opciones"]) else ana("cambiar #5")
    caido = next(lado for lado in ("propio", "rival") if not vista[lado]["activo"]["salud_actual"])
    assert (luis if caido == "propio" else ana).error("pasar") == "fuera_de_fase"
    assert ana.evento("turno")[caido]["activo"]["id"] == (5 if caido == "propio" else 2)


@pytest.mark.parametrize("fase", ["equipo", "accion", "relevo"])
def test_otro_nodo_retoma_la_batalla_en_cualquier_fase(simulado, fase):
    ana, luis, curioso = simulado.jugador(0), simulado.jugador(0), simulado.jugador(1)
    id = empezar(ana, luis, "espejo")
    curioso(f"espectar {id}")
    antes, _ = jugar(ana, luis, hasta=lambda vista: vista["fase"] == fase)[-1]
    if fase != "relevo":
        ana(antes[0]["acciones"][-1])
    simulado.detener(0)
    ana, luis = simulado.reanudar(ana, 1), simulado.reanudar(luis, 1)
    despues = [jugador.evento("estado") for jugador in (ana, luis)]
    assert [vista["elegido"] for vista in despues] == [fase != "relevo", False]
    for vieja, nueva in zip(antes, despues, strict=True):
        assert all(vieja[campo] == nueva[campo] for campo in ("turno", "propio", "rival"))
        assert nueva["acciones"] == ([] if nueva["elegido"] else vieja["acciones"])
    for jugador, vista in zip((ana, luis), despues, strict=True):
        if vista["acciones"]:
            jugador(vista["acciones"][0])
    assert jugar(ana, luis)[-1][0][0]["motivo"] == "victoria"
    simulado.avanzar(1)
    vistos = curioso.recibidos("espectador")
    assert vistos[-1]["fin"]["variante"] == "espejo"
    assert [len(lado["equipo"]) for lado in vistos[0]["lados"]] == [0, 0]


@pytest.mark.parametrize("fase", ["equipo", "accion", "relevo"])
def test_quien_se_va_en_cualquier_fase_vuelve_a_ella_o_pierde_por_abandono(simulado, fase):
    ana, luis = simulado.jugador(0), simulado.jugador(1)
    id = empezar(ana, luis, "espejo")
    (_, antes), _ = jugar(ana, luis, hasta=lambda vista: vista["fase"] == fase)[-1]
    luis.cerrar()
    simulado.avanzar(14)
    luis = simulado.reanudar(luis, 0)
    despues = luis.evento("estado")
    assert all(antes[campo] == despues[campo] for campo in ("fase", "acciones", "propio", "rival"))
    luis.cerrar()
    fin = ana.evento("fin", espera=16)
    assert (fin["ganador"], fin["motivo"]) == (ana.usuario, "abandono")
    assert simulado.reanudar(luis, 1).evento("fin")["sobrevivientes"] == fin["sobrevivientes"]
    assert ana(f"repeticion {id}")["turnos"][-1]["fase"] == fase


def test_ni_el_rival_ni_un_espectador_saben_de_una_eleccion_antes_de_tiempo(simulado):
    ana, luis, curioso = simulado.jugador(0), simulado.jugador(1), simulado.jugador(1)
    id = empezar(ana, luis, "espejo")

    def lo_que_saben():
        curioso(f"espectar {id}")
        suya = {**luis("estado"), "segundos": None}
        return suya, curioso(f"repeticion {id}"), curioso("batallas")

    for mia, suya in (("elegir 6,5,4", "elegir 1,2,3"), ("cambiar #4", "pasar")):
        antes = lo_que_saben()
        luis.recibidos("inicio", "turno")
        ana(mia)
        assert lo_que_saben() == antes
        assert not luis.recibidos("turno", "estado")
        luis(suya)
    simulado.avanzar(1)
    for pasos in (curioso.recibidos("espectador"), curioso(f"repeticion {id}")["turnos"]):
        vistos = {paso["turno"]: [p["id"] for p in paso["lados"][0]["equipo"]] for paso in pasos}
        assert vistos == {1: [], 2: [6], 3: [4, 6]}


def test_una_batalla_que_nadie_juega_acaba_nula(simulado):
    ana, luis = simulado.jugador(0), simulado.jugador(1)
    empezar(ana, luis, "espejo", tiempo_turno=1)
    assert ana.evento("fin")["motivo"] == "nula"
    assert not Puntuacion.objects.exists()


def test_ver_muestra_el_juego_tactico_con_el_que_se_combate(simulado):
    ana = simulado.jugador().preparar()
    ana("practicar variante=tactica")
    activo = ana.evento("inicio")["propio"]["activo"]
    vistos = ana(f"ver #{activo['id']}")["tactica"]["movimientos"]
    assert [{**m, "usos_restantes": m["usos"]} for m in vistos] == activo["movimientos"]


def test_tipos_y_variantes_no_piden_sesion(simulado):
    visitante = simulado.visitante()
    assert [v["nombre"] for v in visitante("variantes")["variantes"]] == list(VARIANTES)
    assert sum(map(len, visitante("tipos")["inmunidades"].values())) == 8
    electrico = visitante("tipos Eléctrico")
    assert electrico["tabla"]["tierra"] == {"electrico": 2}
    assert electrico["tabla"]["electrico"]["tierra"] == 0.5
    assert electrico["inmunidades"] == {"electrico": ["tierra"]}
    assert visitante.error("tipos madera") == "argumentos_invalidos"
