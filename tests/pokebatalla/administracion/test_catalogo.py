import pytest

from entrenadores.catalogo import vigente
from entrenadores.models import Efectividad, Especie, Movimiento, Pokemon
from sobres.models import TipoDeSobre
from tests.apoyo.administracion import con_permisos

pytestmark = pytest.mark.lento(0.7)  # A species' form lists every move, several times.
ESPECIES, MOVIMIENTOS = "entrenadores/especie/", "entrenadores/movimiento/"
CUADRICULA = "entrenadores/efectividad/cuadricula/"
SIN_EPICOS = "No quedaría ninguna especie de rareza epico"


def especie(nombre):
    return Especie.objects.get(nombre=nombre)


def movimiento(nombre):
    return Movimiento.objects.get(nombre=nombre)


def dejar_epicos(*nombres):
    Especie.objects.filter(rareza="epico").exclude(nombre__in=nombres).update(rareza="raro")


def test_una_especie_nueva_llega_al_juego_en_snake_case_y_con_sus_movimientos_en_orden(profe):
    pagina = profe.abrir(ESPECIES + "add/").enviar(
        nombre=" Ñandú  Ígneo ",
        tipo1="fuego",
        **dict.fromkeys(["salud_base", "ataque_base", "defensa_base", "velocidad_base"], 60),
        movimiento_1=movimiento("rafaga").pk,
        movimiento_3=movimiento("ascuas").pk,
    )
    assert "Se guardó “nandu_igneo”." in pagina.texto
    assert [m.nombre for m in vigente().especies["nandu_igneo"].movimientos] == ["rafaga", "ascuas"]
    assert "Se eliminó “nandu_igneo”." in profe.eliminar(especie("nandu_igneo")).texto
    assert "nandu_igneo" not in vigente().especies


def test_dos_movimientos_se_pueden_intercambiar_de_sitio(profe, catalogo):
    uno, dos, *resto = catalogo.especies["pikachu"].movimientos
    profe.ficha(especie("pikachu")).enviar(
        movimiento_1=movimiento(dos.nombre).pk, movimiento_2=movimiento(uno.nombre).pk
    )
    assert vigente().especies["pikachu"].movimientos == (dos, uno, *resto)


@pytest.mark.parametrize(
    ("cambios", "motivo"),
    [
        ({"nombre": "PIKACHÚ"}, "Ya hay una especie con ese nombre"),
        ({"nombre": "25"}, "Empieza por una letra"),
        ({"nombre": "¿?"}, "Empieza por una letra"),
        ({"nombre": "a" * 41}, "pasa de 40 caracteres"),
        ({"numero": 25}, "El número 25 ya es el de pikachu"),
        ({"tipo2": "fuego"}, "Los dos tipos son fuego"),
        ({"defensa_base": 0}, "mayor o igual a 1"),
        ({"nivel_evolucion": ""}, "falta a qué nivel"),
        ({"nivel_evolucion": 51}, "menor o igual a 50"),
        ({"evolucion_a": ""}, "no a qué evoluciona"),
        ({f"movimiento_{n}": "" for n in (1, 2, 3, 4)}, "de 1 a 4 movimientos, no 0"),
    ],
)
def test_una_especie_invalida_se_rechaza_con_su_motivo(profe, catalogo, cambios, motivo):
    assert motivo in profe.ficha(especie("charmander")).enviar(**cambios).texto
    assert vigente() == catalogo


def test_un_movimiento_no_se_repite_en_una_especie(profe):
    pagina = profe.ficha(especie("charmander")).enviar(movimiento_4=movimiento("ascuas").pk)
    assert "El movimiento ascuas está repetido" in pagina.texto


@pytest.mark.parametrize("nombre", ["charizard", "renombrado"])
@pytest.mark.parametrize("destino", ["charmander", "charizard"])
def test_las_evoluciones_no_forman_ciclos(profe, catalogo, destino, nombre):
    pagina = profe.ficha(especie("charizard")).enviar(
        nombre=nombre, evolucion_a=especie(destino).pk, nivel_evolucion=40
    )
    assert "forman un ciclo" in pagina.texto
    assert vigente() == catalogo


def test_una_ficha_abierta_no_deshace_lo_que_otro_cambio_entretanto(profe):
    una, otra = profe.ficha(especie("pikachu")), profe.ficha(especie("pikachu"))
    una.enviar(ataque_base=99, movimiento_1=movimiento("ascuas").pk)
    otra.enviar(salud_base=0).enviar(salud_base=77, movimiento_2=movimiento("rafaga").pk)
    pikachu = vigente().especies["pikachu"]
    assert (pikachu.ataque_base, pikachu.salud_base) == (99, 77)
    assert [m.nombre for m in pikachu.movimientos[:2]] == ["ascuas", "rafaga"]


@pytest.mark.parametrize(
    ("lista", "nombre", "campo"),
    [(ESPECIES, "pikachu", "ataque_base"), (MOVIMIENTOS, "ascuas", "poder")],
)
def test_una_pagina_entera_de_la_lista_se_edita_en_su_sitio(profe, lista, nombre, campo):
    pagina = profe.abrir(lista).editar_filas({nombre: {campo: 123}})
    assert [str(fila) for fila in pagina.filas if getattr(fila, campo) == 123] == [nombre]


def test_ningun_camino_deja_un_sobre_sin_especies_de_una_rareza(profe):
    dejar_epicos("mew", "mewtwo")
    ambos = [especie("mew"), especie("mewtwo")]
    lista = profe.abrir(ESPECIES + "?q=mew")
    raro = {"rareza": "raro"}
    assert SIN_EPICOS in lista.editar_filas({"mew": raro, "mewtwo": raro}).texto
    assert SIN_EPICOS in lista.aplicar("hacer_comun", ambos).texto
    assert SIN_EPICOS in lista.aplicar("delete_selected", ambos).texto
    lista.aplicar("hacer_raro", ambos[:1])
    assert SIN_EPICOS in profe.ficha(ambos[1]).enviar(**raro).texto
    assert SIN_EPICOS in profe.eliminar(ambos[1]).texto
    assert [e.nombre for e in vigente().por_rareza["epico"]] == ["mewtwo"]


def test_una_rareza_puede_pasar_de_una_especie_a_otra_o_vaciarse_si_nadie_la_sortea(profe):
    dejar_epicos("mewtwo")
    cambios = {"mewtwo": {"rareza": "raro"}, "mew": {"rareza": "epico"}}
    profe.abrir(ESPECIES + "?q=mew").editar_filas(cambios)
    assert [e.nombre for e in vigente().por_rareza["epico"]] == ["mew"]
    TipoDeSobre.objects.update(comun=50, raro=50, epico=0)
    profe.eliminar(especie("mew"))
    assert vigente().por_rareza["epico"] == []


@pytest.mark.parametrize(
    ("modelo", "nombre", "motivo"),
    [
        (Especie, "ditto", "tienen 1 Pokémon de la especie ditto"),
        (Especie, "raichu", "pikachu evoluciona a raichu"),
        (Movimiento, "ascuas", "ascuas es un movimiento de charmander"),
    ],
)
def test_lo_que_esta_en_uso_no_se_elimina(profe, catalogo, modelo, nombre, motivo):
    Pokemon.objects.create(entrenador=profe.cuenta, especie=especie("ditto"))
    objeto = modelo.objects.get(nombre=nombre)
    lista = profe.abrir(f"entrenadores/{modelo._meta.model_name}/?q={nombre}")
    assert motivo in profe.eliminar(objeto).texto
    assert motivo in lista.aplicar("delete_selected", [objeto]).texto
    assert vigente() == catalogo


def test_un_movimiento_que_nadie_sabe_se_crea_y_se_elimina(profe):
    profe.abrir(MOVIMIENTOS + "add/").enviar(nombre="Bola Ígnea", tipo="fuego", poder=70)
    lista = profe.abrir(MOVIMIENTOS + "?q=ígnea")
    confirmacion = lista.enviar(
        action="delete_selected", _selected_action=lista.filas[0].pk, index=0
    )
    assert "bola_ignea" in confirmacion.texto
    assert confirmacion.enviar().filas == []


@pytest.mark.parametrize(
    ("ruta", "hallados"),
    [
        (ESPECIES + "?q=Mr. Míme", ["mr_mime"]),
        (ESPECIES + "?q=Nidoran♀", ["nidoran_f"]),
        (ESPECIES + "?q=25", ["pikachu"]),
        (ESPECIES + "?q=pidgey Ráfaga", ["pidgey"]),
        (ESPECIES + "?tipo=hielo&rareza__exact=epico", ["articuno"]),
        (MOVIMIENTOS + "?q=LÁTIGO cepa", ["latigo_cepa"]),
        (MOVIMIENTOS + "?q=%25", []),
        (
            "entrenadores/efectividad/?q=Eléctrico volador&factor__exact=2.0",
            ["electrico contra volador: ×2"],
        ),
    ],
)
def test_la_busqueda_ignora_tildes_y_mayusculas(profe, ruta, hallados):
    assert list(map(str, profe.abrir(ruta).filas)) == hallados


def test_la_cuadricula_escribe_solo_las_casillas_editadas(profe, catalogo):
    cuadricula = profe.abrir(CUADRICULA)
    Efectividad.objects.filter(ataca="agua", defiende="fuego").update(factor=0.5)
    pagina = cuadricula.enviar(**{"fuego-planta": "1.0", "fuego-normal": "2.0"})
    assert "Casillas guardadas: 2." in pagina.texto
    esperada = {ataca: dict(fila) for ataca, fila in catalogo.tabla.items()}
    del esperada["fuego"]["planta"]
    esperada["fuego"]["normal"], esperada["agua"]["fuego"] = 2, 0.5
    assert vigente().tabla == esperada


def test_la_cuadricula_no_guarda_nada_si_un_factor_no_vale(profe, catalogo):
    pagina = profe.abrir(CUADRICULA).enviar(**{"normal-fuego": "2.0", "tierra-volador": "0"})
    assert "tierra contra volador debe valer 2, 1 o 0.5" in pagina.texto
    assert vigente() == catalogo


def test_quien_solo_puede_ver_el_catalogo_no_lo_cambia(catalogo):
    lector = con_permisos("view_especie", "view_efectividad")
    ficha, cuadricula = lector.ficha(especie("pikachu")), lector.abrir(CUADRICULA)
    assert "impactrueno" in ficha.texto
    assert cuadricula.estado == 200
    assert ficha.enviar(ataque_base=1).estado == 403
    assert cuadricula.enviar(**{"fuego-agua": "2.0"}).estado == 403
    lector.abrir(ESPECIES + "?q=pikachu").aplicar("hacer_epico", [especie("pikachu")])
    assert vigente() == catalogo
