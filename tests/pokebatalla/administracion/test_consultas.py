"""The tables that only the game writes."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from batallas.models import Batalla, EnCurso, Nodo, Participacion, Resultado
from entrenadores.models import Apunte, Entrenador, Equipo, Especie, Intercambio, Pokemon
from sobres.models import Sobre

MODELOS = [Entrenador, Pokemon, Equipo, Sobre, Apunte, Intercambio, Resultado, EnCurso, Nodo]
SECRETO = "no_debe_verse"


def lista(modelo):
    return f"/admin/{modelo._meta.app_label}/{modelo._meta.model_name}/"


def poblar(nombre):
    """A trainer with a row in every table."""
    cuenta = Entrenador.objects.create(username=nombre, password=SECRETO)
    suyo = Pokemon.objects.create(entrenador=cuenta, especie=Especie.objects.get(nombre="raichu"))
    miembros = [{"id": suyo.pk, "especie": "pikachu"}, {"id": 9999, "especie": "onix"}]
    Equipo.objects.create(entrenador=cuenta, nombre="rapido", miembros=miembros)
    Intercambio.objects.create(
        oferente=cuenta, destinatario=cuenta, ofrecido=miembros[0], pedido=miembros[1]
    )
    terminada, en_curso = (
        Batalla.objects.create(jugador1=nombre, jugador2="x", instantanea=SECRETO, semilla=SECRETO)
        for _ in range(2)
    )
    Resultado.objects.create(
        batalla=terminada, motivo="victoria", duracion=9, turnos=7, resumen="<b>Gana</b>"
    )
    Participacion.objects.create(entrenador=cuenta, batalla=terminada, lado=0)
    cuenta.puntuaciones.create(variante="espejo")
    nodo = Nodo.objects.create(id=cuenta.pk, nombre=f"arena_{nombre}")
    EnCurso.objects.create(batalla=en_curso, nodo=nodo, jugadas=SECRETO)
    return cuenta


@pytest.mark.parametrize("modelo", MODELOS)
def test_cada_tabla_se_consulta_sin_secretos_y_no_admite_altas_ni_bajas(profe, modelo):
    poblar("ana")
    pagina = profe.abrir(lista(modelo))
    fila = pagina.filas[0]
    ficha = profe.ficha(fila)
    assert "ana" in ficha.texto
    assert SECRETO not in pagina.fuente + ficha.fuente
    assert "<b>" not in ficha.fuente
    assert profe.abrir(lista(modelo) + "add/").estado == profe.eliminar(fila).estado == 403
    pagina.aplicar("delete_selected", [fila])
    assert modelo.objects.filter(pk=fila.pk).exists()
    assert ficha.enviar().estado == (200 if modelo is Entrenador else 403)


@pytest.mark.parametrize("modelo", MODELOS[:-1])
def test_cada_tabla_se_busca_por_entrenador_sin_una_consulta_por_fila(profe, modelo):
    def consultas():
        with CaptureQueriesContext(connection) as hechas:
            profe.abrir(lista(modelo))
        return len(hechas)

    poblar("jose")
    antes = consultas()
    poblar("luis")
    assert consultas() == antes
    assert len(profe.abrir(lista(modelo) + "?q=JOSÉ").filas) == 1
    assert profe.abrir(lista(modelo) + "?q=" + "9" * 30 + "%00").estado in (200, 302)


def test_la_ficha_de_un_entrenador_enlaza_con_lo_suyo_y_solo_con_lo_suyo(profe):
    poblar("anabel")
    rutas = re.findall(r'href="(/admin/[^"]*entrenador=\d+)"', profe.ficha(poblar("ana")).fuente)
    assert [len(profe.abrir(ruta).filas) for ruta in rutas] == [1] * 6


def test_un_equipo_muestra_las_evoluciones_y_los_huecos(profe):
    poblar("ana")
    assert "raichu, #9999 onix (ya no lo tiene)" in profe.abrir(lista(Equipo)).texto


def test_las_batallas_se_filtran_por_motivo_y_por_numero(profe):
    poblar("ana")
    numero = Resultado.objects.get().batalla_id
    filtros = ("?motivo=victoria", "?motivo=nula", f"?q={numero}", f"?q={numero + 1}")
    assert [len(profe.abrir(lista(Resultado) + f).filas) for f in filtros] == [1, 0, 1, 0]


@pytest.mark.parametrize(("modelo", "campo"), [(Entrenador, "password"), (EnCurso, "jugadas")])
def test_una_lista_no_se_filtra_por_lo_que_oculta(profe, modelo, campo):
    assert profe.abrir(f"{lista(modelo)}?{campo}__startswith=a").estado == 400


@pytest.mark.lento(3)
def test_todos_los_enlaces_del_indice_abren(profe):
    rutas = set(re.findall(r'href="(/admin/[^"]*)"', profe.abrir("").fuente))
    assert rutas >= set(map(lista, MODELOS))
    estados = {ruta: profe.cliente.get(ruta, follow=True).status_code for ruta in rutas}
    assert estados == dict.fromkeys(rutas, 200)
