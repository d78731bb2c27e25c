"""Places and podiums when people leave, arrive and are corrected at awkward moments."""

import pytest

from entrenadores.models import Entrenador
from nucleo import azar
from tests.torneos.apoyo import Copa
from torneos import consultas
from torneos.models import Cruce, Inscrito, Torneo

pytestmark = pytest.mark.lento(0.5)


def test_quien_deja_una_eliminatoria_pierde_su_proximo_cruce_aunque_sea_la_final(simulado):
    copa = Copa(simulado, 4, "sistema=eliminatoria pausa=0")
    copa.gana(1, 4)
    copa[1]("salir_torneo")
    copa.gana(2, 3)
    simulado.avanzar(2)

    final = copa.cruce_de(1)
    assert (final["jugadores"], final["ganador"], final["motivo"]) == (
        ["j1", "j2"],
        "j2",
        "ausencia",
    )
    assert copa.puestos("podio")[:2] == [(1, "j2"), (2, "j1")]


@pytest.mark.parametrize(("se_va", "campeon"), [("antes", "j2"), ("despues", "j1")])
def test_irse_durante_la_final_la_pierde_e_irse_tras_ganarla_no(simulado, se_va, campeon):
    copa = Copa(simulado, 2, "sistema=eliminatoria")
    if se_va == "antes":
        copa[1]("salir_torneo")
    copa[2]("rendirse")
    copa[1].pedir("salir_torneo")
    simulado.avanzar(1)

    assert copa.puestos("podio")[0] == (1, campeon)


@pytest.mark.parametrize("orden", [("terminar",), ("corregir", "3 nadie")])
def test_una_final_sin_ganador_no_tiene_campeon_hasta_que_se_corrige(simulado, orden):
    copa = Copa(simulado, 4, "sistema=eliminatoria pausa=0")
    copa.decidir()
    copa.hasta_la_ronda(2)

    copa.dirigir(*orden)
    simulado.avanzar(1)

    assert copa.puestos("podio") == [(2, "j1"), (2, "j2"), (3, "j3")]
    copa[1].pedir("rendirse")
    copa.dirigir("corregir", "3 j2")
    simulado.avanzar(2)
    assert copa.puestos("podio") == [(1, "j2"), (2, "j1"), (3, "j3")]
    assert copa[1].recibidos("torneo")[-1]["podio"] == copa.datos["podio"]


@pytest.mark.parametrize("opciones", ["rondas=3", "sistema=continuo"])
@pytest.mark.parametrize(
    ("remonta", "podio"), [(False, [(2, "j1"), (2, "j2")]), (True, [(1, "j2"), (2, "j1")])]
)
def test_quien_lo_deja_a_medias_no_es_campeon_de_ningun_sistema(simulado, opciones, remonta, podio):
    copa = Copa(simulado, 2, f"{opciones} pausa=3")
    copa.gana(1, 2)
    if remonta:
        copa.gana(2, 1)

    copa[1]("salir_torneo")
    copa.profe.pedir(f"terminar_torneo {copa.id}")

    assert copa.puestos("podio") == podio


def test_quien_jugo_su_ultima_ronda_no_tiene_que_esperar_a_los_demas_para_ganar(simulado):
    copa = Copa(simulado, 4, "rondas=1")
    copa.gana(1, 3)
    copa[1]("salir_torneo")
    copa.gana(2, 4)
    simulado.avanzar(1)

    assert copa.puestos("podio")[0] == (1, "j1")


def test_una_ronda_cortada_no_da_rivales_ni_el_punto_del_descanso(simulado):
    copa = Copa(simulado, 5, "pausa=0")
    copa.gana(1, 3)
    copa.gana(2, 4)
    copa.hasta_la_ronda(2)

    copa.dirigir("terminar")

    assert copa.puestos("podio") == [(1, "j1"), (2, "j2"), (3, "j5")]
    assert sum(copa.puntos.values()) == 3
    for cruce in copa.datos["rondas"][1][:2]:
        copa.dirigir("corregir", f"{cruce['cruce']} -")
    assert sum(copa.puntos.values()) == 4, "Now all the round's pairings are decided"


def test_los_dos_unicos_invictos_se_enfrentan(simulado):
    copa = Copa(simulado, 6, "pausa=0")
    for par in [(1, 4), (2, 5), (3, 6), (1, 2), (3, 4), (5, 6)]:
        copa.gana(*par)
    copa.hasta_la_ronda(3)

    assert sorted(map(sorted, copa.mesas)) == [["j1", "j3"], ["j2", "j6"], ["j4", "j5"]]


def test_no_descansa_quien_ya_gano_sin_que_su_rival_jugara(simulado):
    copa = Copa(simulado, 6, "pausa=0")
    for par in [(1, 4), (5, 2), (6, 3)]:
        copa.gana(*par)
    copa.hasta_la_ronda(2)
    copa[4]("rendirse")
    copa[4]("salir_torneo")
    copa.gana(5, 1)
    copa.gana(2, 6)
    copa.hasta_la_ronda(3)

    assert copa.mesas[-1] == ["j1"]


def test_en_continuo_dos_no_se_ven_tres_veces_seguidas_mientras_otros_juegan(simulado):
    copa = Copa(simulado, 4, "sistema=continuo pausa=0")
    copa.gana(1, 2)
    simulado.avanzar(44)
    assert len(copa.mesas) == 2
    copa.gana(1, 2)
    simulado.avanzar(50)
    assert len(copa.mesas) == 3

    copa.gana(3, 4)
    simulado.avanzar(1)

    assert copa.mesas[3:] == [["j1", "j3"], ["j2", "j4"]]


def test_un_torneo_se_lee_una_vez_por_version_y_no_guarda_un_nombre_retirado(simulado, monkeypatch):
    copa, lecturas, leer = Copa(simulado, 2, "rondas=1"), [], consultas.cuadro_de
    copa.hasta_el_final()
    monkeypatch.setattr(consultas, "cuadro_de", lambda t: lecturas.append(t) or leer(t))

    for jugador in (simulado.visitante(), copa[1], copa[2]) * 5:
        assert jugador(f"torneo {copa.id}")["rondas"][0][0]["ganador"] == "j1"
    assert not lecturas

    Entrenador.objects.filter(username="j1").update(is_active=False)
    assert (copa.puestos()[0], len(lecturas)) == ((1, "(baja 1)"), 1)


class Clase:
    """A state machine: each step is something that anyone might try, allowed or not."""

    def __init__(self, simulado, dados, sistema, cuentas):
        self.simulado, self.dados, self.sistema = simulado, dados, sistema
        self.profe, self.alumnos, self.diario = cuentas.pop("profe"), cuentas, []
        duracion = {"suizo": f"rondas={dados.randint(1, 4)}", "continuo": "minutos=1"}
        self.id = self.profe(
            f"crear_torneo Copa sistema={sistema} {duracion.get(sistema, '')} limite=10 "
            f"tiempo_turno=3 pausa={dados.choice([0, 0, 3])}"
        )["id_torneo"]
        for nombre in dados.sample(sorted(cuentas), dados.randint(2, len(cuentas))):
            cuentas[nombre](f"unirse_torneo {self.id}")
        self.profe(f"iniciar_torneo {self.id}")

    @property
    def datos(self):
        return self.profe(f"torneo {self.id}")

    def paso(self):
        dados, id, quien = self.dados, self.id, self.dados.choice(sorted(self.alumnos))
        cruces = [c for ronda in self.datos["rondas"] for c in ronda[-3:]] or [None]
        cruce = dados.choice(cruces[-4:]) or {"cruce": 1, "jugadores": []}
        pesos = {
            **{"rendirse": 12, "jugar": 8, "esperar": 5, "apagar": 2, "encender": 4},
            **{f"unirse_torneo {id}": 4, "salir_torneo": 3},
            f"corregir_torneo {id} {cruce['cruce']} {dados.choice([*cruce['jugadores'], '-'])}": 3,
            **{f"expulsar_torneo {id} {quien}": 1, f"readmitir_torneo {id} {quien}": 1},
            **{f"pausar_torneo {id}": 1, f"pausar_torneo {id} cuando=ronda": 1},
            **{f"iniciar_torneo {id}": 4, f"decidir_torneo {id}": 1, f"terminar_torneo {id}": 0.5},
        }
        (que,) = dados.choices(list(pesos), list(pesos.values()))
        self.diario.append((self.simulado.ahora, quien, que))
        alumno = self.alumnos[quien]
        if que == "esperar":  # Everyone stalls.
            self.simulado.avanzar(dados.choice([2, 4, 12]))
        elif que == "encender":
            self.encender()
        elif que.endswith("_torneo") or que in ("rendirse", "jugar", "apagar") or "unirse" in que:
            if alumno.ws.close_code is None:
                self.actuar(alumno, que)
        else:
            self.profe.pedir(que)
        self.simulado.avanzar(dados.choice([0, 0, 0.6]))

    def actuar(self, alumno, que):
        if que == "apagar":
            alumno.cerrar()
        elif que != "jugar":
            alumno.pedir(que)
        elif acciones := alumno("estado").get("acciones"):
            alumno.pedir(self.dados.choice(acciones))

    def encender(self):
        for nombre, alumno in self.alumnos.items():
            if alumno.ws.close_code is not None:
                self.alumnos[nombre] = self.simulado.reanudar(alumno, 0)

    def acabar(self):
        """Nobody plays any more, and the organiser only ends pauses."""
        self.encender()
        for _ in range(150):
            if (estado := self.datos["estado"]) == "terminado":
                break
            if estado == "pausado":
                self.profe(f"iniciar_torneo {self.id}")
            self.simulado.avanzar(2)
        assert estado == "terminado", self.diario
        for alumno in self.alumnos.values():
            alumno.pedir("rendirse")
        self.simulado.avanzar(1.5)

    def comprobar(self):
        datos = self.datos
        filas = {fila["usuario"]: fila for fila in datos["clasificacion"]}
        cruces = [cruce for ronda in datos["rondas"] for cruce in ronda]
        de = {n: [cruce for cruce in cruces if n in cruce["jugadores"]] for n in filas}
        for nombre, fila in filas.items():
            assert fila["puntos"] == sum(cruce["ganador"] == nombre for cruce in de[nombre])
        hoja = [(r.usuario, r.puesto, r.puntos) for r in consultas.resultados(self.id)]
        assert hoja == [(n, fila["puesto"], fila["puntos"]) for n, fila in filas.items()]
        if datos["estado"] != "terminado":
            assert datos["podio"] == []
            return
        assert all(cruce["terminada"] for cruce in cruces)
        guardados = Inscrito.objects.filter(torneo=self.id)
        assert dict(guardados.values_list("entrenador__username", "puesto")) == {
            nombre: fila["puesto"] for nombre, fila in filas.items()
        }
        for fila in datos["podio"]:
            assert fila == filas[fila["usuario"]] and fila["plaza"] != "expulsado"
            assert any(cruce["id_batalla"] for cruce in de[fila["usuario"]])
        primeros = [nombre for nombre, fila in filas.items() if fila["puesto"] == 1]
        assert len(primeros) <= 1
        if self.sistema == "eliminatoria" and primeros and cruces:
            (campeon,) = primeros
            assert (de[campeon][-1]["ganador"], filas[campeon]["plaza"]) == (campeon, "activo")
            assert de[campeon][-1] in datos["rondas"][-1]
        elif primeros and cruces:
            (campeon,) = primeros
            assert filas[campeon]["puntos"] == max(
                fila["puntos"] for fila in filas.values() if fila["plaza"] != "expulsado"
            )
            if filas[campeon]["plaza"] != "activo":  # Only with nothing left to play.
                torneo = Torneo.objects.get(pk=self.id)
                ultimo = torneo.cruces.get(numero=de[campeon][-1]["cruce"])
                assert ultimo.ronda == torneo.rondas or ultimo.desde >= torneo.hasta

    def comprobar_los_moviles(self):
        datos = self.datos
        for fila in datos["clasificacion"]:
            alumno = self.alumnos[fila["usuario"]]
            vistos = [alumno(f"torneo {self.id}")["tu"]]
            if Inscrito.objects.filter(
                torneo=self.id, entrenador__username=fila["usuario"]
            ).exclude(plaza="retirado"):
                vistos.append(alumno.recibidos("torneo")[-1])
                assert vistos[-1]["podio"] == datos["podio"]
            assert {(v["puesto"], v["puntos"]) for v in vistos} == {
                (fila["puesto"], fila["puntos"])
            }


@pytest.mark.lento(5)
@pytest.mark.parametrize(
    ("sistema", "torneos"), [("suizo", 4), ("eliminatoria", 5), ("continuo", 2)]
)
def test_pase_lo_que_pase_termina_y_su_resultado_es_verdad(simulado, sistema, torneos):
    simulado.detener(1)
    simulado.avanzar(5)
    cuentas = {
        nombre: simulado.jugador(0, nombre)
        for nombre in ("profe", "ana", "bea", "ciro", "dora", "eva", "fede")
    }
    dados = azar.para(sistema)
    for _ in range(torneos):
        clase = Clase(simulado, dados, sistema, cuentas)
        for _ in range(dados.randint(5, 50)):
            clase.paso()
            clase.comprobar()
        clase.acabar()
        clase.comprobar()
        clase.comprobar_los_moviles()
        cuentas = {"profe": clase.profe, **clase.alumnos}

    assert Cruce.objects.exclude(batalla=None).exists() and not Torneo.objects.filter(cerrado=None)
