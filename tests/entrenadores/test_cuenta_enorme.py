"""A command's cost, counted in SQLite's instructions, must not grow with the account."""

from types import SimpleNamespace

import pytest
from django.db import connection
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from entrenadores import intercambios, inventario
from entrenadores.catalogo import vigente
from entrenadores.models import Entrenador, Pokemon
from nucleo import comandos
from nucleo.bd import sql
from sobres.models import Sobre

ESPECIES = ("pidgey", "onix", "abra")
ORDENES = (
    "ver pidgey",
    "crear_equipo x pidgey,pidgey,onix",
    "editar_equipo x abra,pidgey,onix",
    "listar_equipos",
    "liberar pidgey",
    "liberar pidgey preguntar=si",
    "intercambiar {otro} abra onix",
    "aceptar {oferta}",
    "abrir_sobre basico",
    "comprar_sobre basico",
)


def sesion_de(entrenador):
    campos = {"entrenador_id": entrenador.pk, "usuario": entrenador.username}
    return SimpleNamespace(**campos, avisar=lambda *_: None)


def dar(entrenador, catalogo, pokemon):
    Pokemon.objects.bulk_create(
        Pokemon(entrenador=entrenador, especie_id=catalogo.especies[especie].id, nivel=nivel)
        for especie, nivel in pokemon
    )


def instrucciones(funcion):
    pasos = []
    connection.connection.set_progress_handler(lambda: pasos.append(1), 10)
    try:
        with sql.transaccion():
            funcion()
    finally:
        connection.connection.set_progress_handler(None, 0)
    return 10 * len(pasos)


def costes(catalogo, nombre, tamano, ofertas):
    ana, otro = (Entrenador.objects.create(username=f"{nombre}{n}") for n in (1, 2))
    for uno in (ana, otro):
        dar(uno, catalogo, [(especie, 10) for especie in ESPECIES] * tamano)
    dar(ana, catalogo, [("mew", 10), ("eevee", 10)])
    oferta = intercambios.ofrecer(sesion_de(otro), ana.username, "onix", "eevee")["id_intercambio"]
    for n in range(ofertas):
        if n % intercambios.MAXIMO_DE_OFERTAS == 0:
            vecino = Entrenador.objects.create(username=f"{nombre}v{n}")
        dar(vecino, catalogo, [("abra", 10)])
        suyo = f"#{vecino.inventario.latest('pk').pk}"
        intercambios.ofrecer(sesion_de(vecino), ana.username, suyo, "mew")

    def ejecutar(linea):
        orden, resto = comandos.buscar(linea.format(otro=otro.username, oferta=oferta))
        argumentos, opciones = orden.leer(resto)
        return instrucciones(lambda: orden.funcion(sesion_de(ana), *argumentos, **opciones))

    medidas = {linea: ejecutar(linea) for linea in ORDENES}
    return medidas | {"mejores": instrucciones(lambda: inventario.mejores_de(ana.pk))}


def test_ninguna_orden_cuesta_mas_con_miles_de_pokemon_y_de_ofertas(catalogo):
    pequena, enorme = costes(catalogo, "p", 5, 1), costes(catalogo, "e", 1500, 150)
    assert {o: (pequena[o], enorme[o]) for o in enorme if enorme[o] > pequena[o] + 1500} == {}


def test_abrir_un_sobre_lista_un_maximo_de_pendientes_y_los_cuenta_todos(simulado):
    ana = simulado.jugador(0, "ana")
    gratis = Sobre.objects.get()
    Sobre.objects.bulk_create(
        Sobre(entrenador_id=gratis.entrenador_id, tipo_id=gratis.tipo_id) for _ in range(1200)
    )
    for datos in (ana(f"abrir_sobre {gratis.pk}"), simulado.visitante()("conectar ana 1234")):
        assert (len(datos["sobres_pendientes"]), datos["sobres_sin_abrir"]) == (1000, 1200)
    assert len(simulado.jugador(0, "ana")("perfil")["sobres_pendientes"]) == 1200


@pytest.mark.usefixtures("catalogo")
@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.sampled_from([*ESPECIES, "mr_mime", "mew"]), st.integers(9, 12))))
def test_la_base_elige_y_ordena_como_las_reglas(pokemon):
    ana, _ = Entrenador.objects.get_or_create(username="ana")
    ana.inventario.all().delete()
    dar(ana, vigente(), pokemon)
    todos = inventario.Seleccion(ana.pk)[:]

    assert inventario.mejores_de(ana.pk) == inventario.mejores(todos)
    claves = {
        "id": lambda p: p.id,
        "reciente": lambda p: -p.id,
        "nivel": lambda p: (-p.nivel, -p.experiencia, p.id),
        "especie": lambda p: (p.especie, -p.nivel, p.id),
        "rareza": lambda p: (-inventario.MONEDAS_POR_LIBERAR[p.rareza], p.especie, p.id),
        "fuerza": lambda p: (-p.fuerza, p.id),
    }
    assert claves.keys() == inventario.ORDENES.keys()
    for orden, clave in claves.items():
        assert inventario.Seleccion(ana.pk, orden=orden)[:] == sorted(todos, key=clave), orden
