"""A group's tournaments, from the teacher's page and from the console."""

import pytest
from django.utils.html import strip_tags

from aulas import grupos
from aulas.models import Acto
from tests.aulas.conftest import Docente
from tests.aulas.test_curso import filas_de
from torneos.models import Torneo


@pytest.fixture
def marta(simulado):
    return Docente("marta", "2.º B")


@pytest.fixture
def clase(simulado, marta):
    """Three students who are online, and one who is not."""
    for usuario in ("olga", "raul", "zoe", "falta"):
        marta.alumno(usuario, f"{usuario.title()} Sanz")
    return {u: simulado.jugador(n % 2, u) for n, u in enumerate(("olga", "raul", "zoe"))}


def test_cada_orden_de_un_torneo_de_grupo_es_solo_para_los_suyos(simulado, marta, clase):
    Docente("pablo", "4.º C").alumno("ajeno")
    grupos.nombrar_docente(None, Docente("eva", "Otro").cuenta, marta.grupo)
    profe, colega, pablo, ajeno = (
        simulado.jugador(0, usuario) for usuario in ("marta", "eva", "pablo", "ajeno")
    )
    olga, visitante, crear = clase["olga"], simulado.visitante(), 'crear_torneo Copa grupo="2.º b"'

    assert [otro.error(crear) for otro in (visitante, olga, pablo)] == [
        *("sin_sesion", "argumentos_invalidos", "grupo_desconocido")
    ]
    id = profe(crear)["id_torneo"]
    marta.hacer("curso/renombrar", nombre="3.º B")
    for otro in (ajeno, pablo, simulado.jugador()):
        assert otro.error(f"unirse_torneo {id}") == "torneo_desconocido"
    for miembro in (olga, clase["raul"], colega):
        assert miembro(f"unirse_torneo {id}")["grupo"] == "3.º B"
    for orden in (
        *("iniciar_torneo {}", "pausar_torneo {}", "renombrar_torneo {} Liga"),
        *("expulsar_torneo {} raul", "readmitir_torneo {} raul", "terminar_torneo {}"),
    ):
        negativas = [otro.error(orden.format(id)) for otro in (visitante, olga, pablo)]
        assert negativas == ["sin_sesion", "torneo_ajeno", "torneo_desconocido"]
        colega(orden.format(id))

    suyo = olga("crear_torneo Grosería")["id_torneo"]
    assert pablo.error(f"cancelar_torneo {suyo}") == "torneo_ajeno"
    assert "Grosería" in marta.ver("curso/")
    marta.hacer(f"torneos/{suyo}/renombrar", nombre="Amistoso")
    assert profe(f"cancelar_torneo {suyo}")["nombre"] == "Amistoso"


def test_un_clic_apunta_a_los_presentes_y_el_torneo_llega_a_los_resultados(simulado, marta, clase):
    olga, raul, zoe = clase.values()
    zoe(f"unirse_torneo {zoe('crear_torneo Otro')['id_torneo']}")
    assert "rondas" in marta.hacer("organizar", rondas="muchas")
    dicho = marta.hacer("organizar", apuntar="on", rondas="1", minutos="5", nombre="")
    assert "No se pudo apuntar a zoe" in dicho and "ya tiene abierto" in marta.hacer("organizar")
    torneo = Torneo.objects.get(grupo="2.º B")
    assert (torneo.nombre, torneo.variante, torneo.inscritos.count()) == (
        *("Torneo de 2.º B", "espejo", 2),
    )
    assert olga.evento("torneo")["situacion"] == "inscrito"

    zoe("salir_torneo")
    assert "Apuntar a 1 más" in marta.ver()
    for accion in ("apuntar", "iniciar"):
        marta.hacer(f"torneos/{torneo.pk}/{accion}")
    batalla = olga.evento("inicio")["id_batalla"]
    assert "Torneo con Raul Sanz raul" in strip_tags(marta.ver())
    raul("rendirse")
    simulado.avanzar(3)

    def puntos(ruta="resultados.csv"):
        filas = filas_de(marta.get(marta.ruta(ruta)).content)
        return [fila.get(f"torneo_{torneo.pk}_puntos") for fila in filas]

    assert "Ganó Olga Sanz" in strip_tags(marta.ver())
    assert puntos() == ["", "1", "0", "1"]  # falta, olga, raul, and zoe with the bye.
    marta.hacer(
        f"alumnos/{marta.grupo.alumnos.get(nombre='Olga Sanz').pk}/anular", batallas=batalla
    )
    assert puntos() == ["", "0", "0", "1"]
    cruce = torneo.cruces.exclude(otro=None).get().numero
    assert f'value="{cruce} raul"' in marta.ver(f"torneos/{torneo.pk}/")
    marta.hacer(f"torneos/{torneo.pk}/corregir", resultado=f"{cruce} raul")
    assert Acto.objects.first().texto == f"Dio a raul el cruce {cruce} en el torneo {torneo.pk}."

    marta.hacer("curso/cerrar-temporada", nombre="Primera")
    assert puntos() == [None] * 4
    assert puntos(f"temporadas/{marta.grupo.temporadas.get().pk}.csv") == ["", "0", "1", "1"]


def test_un_nombre_se_oculta_aunque_el_torneo_encadene_sus_batallas(simulado, marta, clase):
    olga = clase["olga"]
    clase["zoe"].cerrar()
    marta.hacer("organizar", apuntar="on", sistema="continuo", tiempo_turno="300")
    torneo = Torneo.objects.get()
    marta.hacer(f"torneos/{torneo.pk}/iniciar")
    olga.evento("inicio")
    marta.hacer(f"alumnos/{marta.grupo.alumnos.get(nombre='Raul Sanz').pk}/ocultar")

    olga("rendirse")
    simulado.avanzar(30)

    visto = marta.ver(f"/api/torneos/{torneo.pk}")
    assert "olga" in visto and "raul" not in visto
    nuevo = simulado.jugador(0, "raul")  # The change ended his session, which cost him nothing.
    assert nuevo.evento("inicio")["id_batalla"] == olga.evento("inicio")["id_batalla"]
    assert torneo.cruces.count() == 2


def test_su_pagina_dice_quien_retrasa_la_ronda_y_un_boton_la_decide(simulado, marta, clase):
    olga = clase["olga"]
    clase["zoe"].cerrar()
    marta.hacer("organizar", apuntar="on", rondas="2", limite="100", tiempo_turno="5", liga="si")
    torneo = Torneo.objects.get()
    marta.hacer(f"torneos/{torneo.pk}/iniciar")
    olga(olga.evento("inicio")["acciones"][0])
    vista = olga.evento("turno")
    olga(f"ataque {max(vista['opciones'], key=lambda o: o['dano_maximo'])['nombre']}")
    olga.evento("turno")

    assert "raul lleva 2 turnos sin elegir" in marta.ver() and "quedan 1:30" in marta.ver()
    marta.hacer(f"torneos/{torneo.pk}/decidir")

    assert olga.evento("fin", espera=1)["motivo"] == "tiempo"
    simulado.avanzar(1)
    assert "en pausa" in marta.ver() and "sin elegir" not in marta.ver()
    assert "ninguna batalla" in marta.hacer(f"torneos/{torneo.pk}/decidir")
