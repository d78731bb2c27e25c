"""Homework of every kind, on real processes: set on the teacher's page, and done through a killed
node on a phone and in a console."""

import csv
import io
import json
import re
import signal
import time
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from playwright.sync_api import expect

from academia import posicion
from academia.problemas import coleccion
from academia.problemas.temario import LECCIONES, TEMAS
from tests.apoyo.cluster import Cluster, esperar_a, exigir_registro_limpio
from tests.apoyo.jugar import MOVIL, EnNavegador
from tests.apoyo.navegador import barreras
from tests.aulas.alumnado import EnConsola
from tests.laberintos.apoyo import celda
from tests.laberintos.pantalla import jugar
from tests.pokebatalla.jugar.test_jugar_con_fallos import (
    perdonar_al_nodo_caido,
    tumbar_el_primer_nodo,
)

LECCION, TEMA = next(iter(LECCIONES)), next(iter(TEMAS))
# Each task's title, its kind, and what else the teacher picks. Their prizes are 1, 2, 4, 8…
TAREAS = {
    "Lección": ("lecciones", {}),
    "Problemas": ("problemas", {"tema": TEMA}),
    "Práctica": ("practica", {"bot": "facil", "variante": "clasica"}),
    "Camino": ("ruta", {"etapas": "1"}),
    "Escape": ("laberinto", {"laberinto": "celda"}),
    "Robot": ("bot", {}),
}
CODIGO = "K7MP2XQD"
ESCAPE = ("Agarrar llave", "Usar llave", "Ir a Patio", "Salir del laberinto")
A_LA_VISTA = """(parte) => {
  const { left, right, bottom } = parte.getBoundingClientRect();
  return parte.contains(document.elementFromPoint((left + right) / 2, bottom - 4));
}"""


@pytest.fixture
def aula():
    """A cluster where it is about noon, so that no day ends during the test."""
    with Cluster(
        entorno={"POKEBATALLA_ZONA": f"Etc/GMT{datetime.now(UTC).hour - 12:+}"}
    ) as cluster:
        yield cluster
        exigir_registro_limpio(cluster)


def preparar(cluster):
    """Three students with a team, a short maze, and a route whose first rivals fall at a touch."""
    laberintos = json.loads((cluster.carpeta / "laberintos.dat").read_bytes())
    laberintos["laberintos"].append(celda())
    (cluster.carpeta / "laberintos.dat").write_text(json.dumps(laberintos))
    cluster.jugador(usuario="marta").cerrar()
    aulas = {"grupos": [{"nombre": "1 A", "codigo": CODIGO, "docentes": ["marta"]}]}
    cluster.sql("UPDATE entrenadores_entrenador SET is_superuser = TRUE")
    (cluster.carpeta / "aulas.dat").write_text(json.dumps(aulas))
    esperar_a(lambda: cluster.sql("SELECT 1 FROM aulas_grupo"))
    for usuario in ("olga", "raul", "zoe"):
        alumno = cluster.visitante()
        alumno.entrar(f"registrarse {usuario} 1234 {CODIGO}")
        alumno("abrir_sobre ultimo"), alumno("ruta")
        cluster.dar(alumno, "mewtwo", "dragonite", "zapdos", nivel=50)
        alumno("seleccionar_equipo mewtwo,dragonite,zapdos"), alumno.cerrar()
    ruta = json.loads(cluster.sql("SELECT trazado FROM academia_diaderuta")[0][0])
    ruta["especies"].append(
        ruta["especies"][0] | {"especie": "debil", "tipos": ["agua"], "base": [1, 1, 1, 1]}
    )
    ruta["rivales"][0] = ["debil"] * 3
    cluster.sql("UPDATE academia_diaderuta SET trazado = ?", json.dumps(ruta))
    esperar_a(lambda: cluster.sql("SELECT 1 FROM laberintos_laberinto WHERE clave = 'celda'"))


def poner_las_tareas(cluster, profe):
    profe.goto(f"{cluster.urls[1]}/aulas/1/tareas/")
    profe.locator("main").get_by_label("Usuario").fill("marta")
    profe.locator("main").get_by_label("Clave").fill("1234")
    profe.get_by_role("button", name="Entrar").click()
    for numero, (titulo, (clase, campos)) in enumerate(TAREAS.items()):
        if numero:
            profe.get_by_text("Poner una tarea").click()
        for campo, valor in {"clase": clase, **campos}.items():
            profe.locator(f"[name={campo}]").select_option(valor)
        if clase == "problemas":
            profe.get_by_label("Cuántos").fill("2")
        profe.get_by_label("Título").fill(titulo)
        profe.get_by_label("Monedas de premio").fill(str(2**numero))
        profe.get_by_role("button", name="Poner la tarea").dblclick()
        expect(profe.get_by_role("status").first).to_contain_text(f"Tarea puesta: {titulo}")
    cluster.sql("UPDATE aulas_encargo SET partidas = 2")


def solucion(id):
    """As `resolver` takes it."""
    problema = coleccion.todos()[int(id)]
    return posicion.presentador(problema.estado, ("", "")).linea(
        problema.estado, 0, problema.respuesta
    )


def entregar_tarde(taller):
    taller.get_by_role("button", name="Entregar tarde").click()
    taller.locator("dialog[open]").get_by_role("button", name="Entregar").click()


class EnElTelefono(EnNavegador):
    def empezar(self, titulo):
        self.ir("tareas")
        self.tocar(self.pagina.locator("button.tarea", has_text=titulo))

    def resolver(self, despues):
        mandos = self.pagina.locator(".botones [data-linea]:not([aria-disabled])")
        expect(mandos.first).to_be_visible()
        linea = solucion(re.search(r"problema/(\d+)", self.pagina.url)[1])
        self.tocar(self.pagina.locator(f'[data-linea="{linea}"]'))
        self.tocar(despues)

    def combatir(self):
        """Whether they won."""
        self.jugar_hasta_el_fin(con_teclas=True)
        gano = "¡Victoria!" in self.pagina.locator(".final").text_content()
        self.tocar("Seguir")
        return gano


class EnLaConsola(EnConsola):
    def __init__(self, ventana, usuario):
        self.ventana = ventana
        ventana.esperar(r">\Z")
        ventana.teclear(f"conectar {usuario} 1234", hasta="Ruta del día")

    def linea_de(self, titulo):
        """What `tareas` says to type, or to open."""
        return self.ventana.teclear(
            "tareas", hasta=f"[○!] {titulo}\n(?:  .*\n)+?  (?:Escribe|Abre): (.*)"
        )[1]

    def resolver(self, linea):
        id = self.ventana.teclear(
            linea, hasta=r"(?:Posición \d|Problema[^·\n]*) · [^·\n]+ · (\d+)"
        )[1]
        self.ventana.teclear(f"resolver {id} {solucion(id)}", hasta="¡Correcto!")

    def combatir(self, titulo, linea):
        """Until that task is done."""

        def paso():
            if f"¡Tarea hecha! {titulo}" in (texto := self.ventana.texto()):
                return True
            if re.search(r"Derrota|Perdiste", texto.rpartition(f"> {linea}")[2]):
                self.ventana.teclear(linea, hasta=f"^> {linea}")
            return self.jugar() and time.sleep(0.05)

        esperar_a(paso)


@pytest.mark.lento(40)
@pytest.mark.timeout(400)
def test_cada_clase_de_tarea_se_hace_en_el_telefono_y_en_la_consola_aunque_caiga_un_nodo(
    aula, abrir_pagina, abrir_consola
):
    ventana = abrir_consola(aula.entorno, "--servidor", aula.urls[0])
    preparar(aula)
    abrir_pagina = partial(abrir_pagina, reduced_motion="reduce")
    profe, pagina = abrir_pagina(), abrir_pagina(MOVIL)
    olga, raul = EnElTelefono(pagina, aula.urls[0]).entrar("olga"), EnLaConsola(ventana, "raul")
    poner_las_tareas(aula, profe)

    # Both first screens were open already.
    olga.ve("Ver las 6")
    assert olga.control("Buscar rival").evaluate(A_LA_VISTA)
    assert barreras(pagina) == [] and barreras(profe) == []
    ventana.esperar("Tienes una tarea nueva", veces=len(TAREAS))
    ventana.esperar(f"→ Tienes 6 tareas: tareas. Empieza con aprender {LECCION}")

    # A deadline passes, which writes nothing. So that task will be late.
    vence = datetime.now(UTC).replace(tzinfo=None) + timedelta(seconds=2)
    aula.sql("UPDATE aulas_tarea SET vence = ? WHERE titulo = 'Robot'", str(vence))
    olga.ir("tareas"), olga.ve("Venció hoy"), ventana.esperar("Venció hoy"), olga.ir("")

    olga.tocar(pagina.locator("button.tarea", has_text="Lección"))
    olga.tocar("Empezar")
    for despues in ("Siguiente", "Siguiente", "Terminar la lección"):
        olga.resolver(despues)
    olga.ve("¡Tarea hecha! Lección. Ganas 1 moneda.")
    ventana.teclear(raul.linea_de("Lección"), hasta="Ponlo en práctica")
    for problema in coleccion.de_la_leccion(LECCION):
        raul.resolver(f"problema {problema.id}")

    # The node dies with one of the two problems solved, and both practices running.
    problemas, practica = raul.linea_de("Problemas"), raul.linea_de("Práctica")
    olga.empezar("Problemas"), olga.resolver("Otro problema"), raul.resolver(problemas)
    olga.empezar("Práctica"), olga.jugar_turno(), olga.esperar_turno(2)
    ventana.teclear(practica, hasta="turno 1")
    tumbar_el_primer_nodo(aula, signal.SIGKILL)
    ventana.esperar("reconectado")
    while not olga.combatir():
        olga.empezar("Práctica")
    raul.combatir("Práctica", practica)
    olga.empezar("Problemas"), olga.resolver("Salir"), raul.resolver(problemas)

    olga.empezar("Camino")
    for puesto in range(3):
        olga.tocar(pagina.locator(".prestado").nth(puesto))
    olga.tocar("¡Con estos tres!"), olga.tocar("Combatir: etapa 1")
    assert olga.combatir()
    ventana.teclear(raul.linea_de("Camino"), hasta="ruta empezar 1,2,3")
    ventana.teclear("ruta empezar 1,2,3", hasta="Combate: ruta seguir")
    ventana.teclear("ruta seguir"), raul.combatir("Camino", "ruta seguir")

    aula.esperar()  # The phone's other pages come from the node that died.
    olga.empezar("Escape"), jugar(pagina, *ESCAPE)
    ventana.teclear(raul.linea_de("Escape"))
    for paso in ("agarrar llave", "usar llave", "ir Patio", "salir"):
        ventana.teclear(f"laberinto {paso}", hasta=f"^> laberinto {paso}")
    ventana.esperar("¡Tarea hecha! Escape")

    pagina.goto(f"{aula.urls[0]}/jugar/")
    olga.tocar(pagina.locator("button.tarea", has_text="Robot"))
    entregar_tarde(pagina)
    navegador = abrir_pagina()
    navegador.goto(raul.linea_de("Robot"))
    navegador.get_by_role("button", name="Entrar al taller").click()
    navegador.get_by_label("Usuario").fill("raul"), navegador.get_by_label("Clave").fill("1234")
    navegador.get_by_role("button", name="Entrar o crear cuenta").click()
    entregar_tarde(navegador)
    ventana.esperar("¡Tarea hecha! Robot. Ganas 32 monedas.")

    # The teacher's page was never reloaded.
    casillas = profe.locator("#cuadro .casilla")
    expect(casillas).to_have_text(
        ([*["Hecha"] * 5, "Tarde"] * 2) + [*["Pendiente"] * 5, "Sin hacer"]
    )
    hoja = profe.request.get(f"{aula.urls[1]}/aulas/1/resultados.csv").body().decode("utf-8-sig")
    *cumplidores, zoe = csv.DictReader(io.StringIO(hoja))
    for fila in cumplidores:
        assert [v for c, v in fila.items() if c.startswith("tarea_")] == ["tarde", *["hecha"] * 5]
        columnas = "lecciones practicas_facil_ganadas ruta_mejor_etapa laberintos_escapados"
        assert {fila[columna] for columna in columnas.split()} == {"1"}
        assert fila[f"problemas_{TEMA}_resueltos"] == "2"
    assert (len(cumplidores), zoe["actividad"], zoe["tareas_pendientes"]) == (2, "no", "5")
    pagos = aula.sql("SELECT cantidad FROM entrenadores_apunte WHERE motivo = 'tarea'")
    assert sorted(pagos) == sorted([(2**numero,) for numero in range(len(TAREAS))] * 2)

    # Work that is long overdue leaves the first screen, and can still be found from it.
    aula.sql("UPDATE aulas_tarea SET vence = ?", str(vence - timedelta(days=9)))
    pagina.goto(f"{aula.urls[0]}/jugar/")
    olga.tocar(pagina.get_by_role("link", name="Tareas"))
    expect(pagina.locator(".tarea")).to_have_count(len(TAREAS))
    perdonar_al_nodo_caido(pagina)
