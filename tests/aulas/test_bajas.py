"""Taking a student out, handing one over, and changing user names."""

import json

import pytest
from django.utils.html import strip_tags

from aulas import grupos
from aulas.models import Acto, Alumno, Grupo
from batallas.models import Batalla
from entrenadores.models import Entrenador
from nucleo.models import EstadoDeArchivo
from tests.apoyo.archivos import aceptado, exportado
from tests.apoyo.cluster import empezar
from tests.aulas.conftest import Docente
from torneos.models import Torneo


@pytest.fixture
def profe(simulado):
    return Docente("marta", "2.º B")


def test_quien_sale_pierde_el_acceso_y_su_docente_puede_readmitirlo(simulado, profe):
    id = profe.alumno("koala42", "Olga Sanz").pk
    olga = simulado.jugador(0, "koala42")
    profe.hacer("organizar", apuntar="on"), profe.hacer(f"alumnos/{id}/silenciar")

    assert "sin acceso" in profe.hacer("sacar", alumnos=id)
    visitante = simulado.visitante()
    assert visitante.error("conectar koala42 1234") == "cuenta_desactivada"
    assert not visitante.pedir(f"reanudar {olga.token}")["ok"]
    assert not Torneo.objects.get().inscritos.filter(plaza="activo").exists()
    assert "koala42" not in profe.ver() and "Readmitir" in profe.ver("curso/")

    assert Docente("pablo", "4.º C").enviar(f"alumnos/{id}/readmitir").status_code == 404
    profe.hacer(f"alumnos/{id}/readmitir")
    assert simulado.jugador(0, "koala42").error("crear_torneo Copa") == "silenciado"
    assert grupos.nombres_reales(profe.grupo) == {"koala42": ""}


def test_quien_conserva_la_cuenta_sigue_a_cargo_de_su_docente_hasta_entrar_en_otro_grupo(
    simulado, profe
):
    id, pablo = profe.alumno("koala42", "Olga Sanz").pk, Docente("pablo", "4.º C")
    profe.hacer("sacar", alumnos=id, con_cuenta="on")
    olga = simulado.jugador(0, "koala42")
    assert olga.error("clasificacion grupo=mio") == "grupo_desconocido"

    simulado.jugador()("reportar koala42 insulta")
    assert "insulta" in profe.ver() and f"alumnos/{id}/silenciar" in profe.ver()
    profe.hacer(f"alumnos/{id}/silenciar", volver="curso")
    assert profe.enviar(f"alumnos/{id}/nombre", nombre="Olga Sanz").status_code == 404
    olga(f"unirse_grupo {pablo.grupo.codigo}")
    assert olga.error("crear_torneo Copa") == "silenciado" and "Sin chat" in pablo.ver()
    assert profe.enviar(f"alumnos/{id}/dar-voz").status_code == 404


def test_los_archivos_guardan_a_quien_salio_y_una_copia_vieja_no_devuelve_su_nombre(marta, carpeta):
    olga = marta.alumno("olga.s", "Olga Sanz")
    marta.hacer(f"alumnos/{olga.pk}/silenciar")
    vieja = exportado("aulas.dat")
    marta.hacer("sacar", alumnos=olga.pk, con_cuenta="on")
    aceptado(vieja)
    carpeta.sincronizar()
    antes = exportado("aulas.dat")
    assert "olga" not in json.dumps(antes).lower() and antes["sacados"][0]["silenciado"]

    Alumno.objects.all().delete(), Grupo.objects.all().delete()
    EstadoDeArchivo.objects.filter(pk="aulas.dat").delete()
    carpeta.sincronizar()
    assert exportado("aulas.dat") == antes


def test_un_alumno_pasa_a_otro_docente_con_su_codigo_y_ninguno_ve_el_grupo_del_otro(marta, pablo):
    olga = marta.alumno("koala42", "Olga Sanz")
    marta.alumno("puma73", "Luis Rey"), pablo.alumno("alce25", "Zoe Gil")
    assert "no es el código" in marta.hacer("mover", alumnos=olga.pk, codigo="ZZZZ")
    assert "otro docente" in marta.hacer("mover", alumnos=olga.pk, codigo=marta.grupo.codigo)

    assert "Moviste a 1" in marta.hacer("mover", alumnos=olga.pk, codigo=pablo.grupo.codigo.lower())
    suyas = pablo.ver() + pablo.ver("curso/") + pablo.ver(f"alumnos/{olga.pk}/")
    assert "Olga Sanz" in suyas and "Luis" not in suyas and "puma73" not in suyas
    assert "Olga" not in marta.ver() + marta.ver("curso/")
    assert {pablo.get(marta.ruta()).status_code, marta.get(pablo.ruta()).status_code} == {404}


def test_un_paso_cambia_los_usuarios_de_todo_el_grupo_y_los_anteriores_aun_entran(simulado, profe):
    viejos = {"olga.s": "Olga Sanz", "rey.l": "Luis Rey", "zoe.g": "Zoe Gil"}
    for usuario, nombre in viejos.items():
        profe.hacer(f"alumnos/{profe.alumno(usuario, nombre).pk}/silenciar")
    olga, luis = (simulado.jugador(0, usuario).preparar() for usuario in ("olga.s", "rey.l"))
    empezar(olga, luis)

    assert "3 usuarios" in profe.hacer("usuarios")
    olga("rendirse")
    simulado.avanzar(3)
    nuevos = {nombre: usuario for usuario, nombre in grupos.nombres_reales(profe.grupo).items()}
    visto = profe.ver("curso/") + profe.ver("/batallas/") + profe.ver("/clasificacion/")
    for usuario, nombre in viejos.items():
        assert usuario not in visto and simulado.jugador(0, usuario).usuario == nuevos[nombre]
        assert f"Quitó el chat a {nombre} {nuevos[nombre]}." in strip_tags(profe.ver("curso/"))


def test_un_grupo_muy_grande_cambia_de_usuarios_por_tandas_y_se_saca_por_partes(simulado, profe):
    cuentas = Entrenador.objects.bulk_create(Entrenador(username=f"n.{n}") for n in range(57))
    Alumno.objects.bulk_create(Alumno(entrenador=una, grupo=profe.grupo) for una in cuentas)
    viejos = Entrenador.objects.filter(username__startswith="n.")

    assert "por partes" in profe.hacer("sacar", alumnos=[cuenta.pk for cuenta in cuentas])
    assert "57 usuarios" in profe.hacer("usuarios") and viejos.count() == 7
    simulado.avanzar(5)
    assert viejos.count() == 0


def test_un_usuario_que_es_una_palabra_corriente_no_estropea_el_registro(marta):
    id = marta.alumno("chat").pk
    marta.hacer(f"alumnos/{id}/silenciar"), marta.hacer(f"alumnos/{id}/renombrar", usuario="Olga")
    assert [acto.texto for acto in Acto.objects.all()[:2]] == [
        *("Cambió el usuario de olga.", "Quitó el chat a olga.")
    ]


@pytest.mark.parametrize("como", ["practica", "sala", "reto", "busqueda"])
def test_una_batalla_que_empieza_justo_tras_un_cambio_de_usuario_no_lleva_el_anterior(
    simulado, profe, como
):
    id = profe.alumno("grosera").pk
    ella, luis = simulado.jugador(0, "grosera").preparar(), simulado.jugador(1).preparar()
    if como == "sala":
        ella(f"unirse_sala {luis('crear_sala')['id_sala']}")
    elif como != "practica":
        ella(f"retar {luis.usuario}" if como == "reto" else "buscar_batalla")

    profe.hacer(f"alumnos/{id}/renombrar", usuario="olga")
    ordenes = {"sala": "iniciar_batalla", "reto": "aceptar", "busqueda": "buscar_batalla"}
    # No time has passed, so her node has not yet closed her socket.
    ella.enviar("practicar") if como == "practica" else luis.pedir(ordenes[como])
    simulado.avanzar(1)

    assert Entrenador.objects.get(pk=id).username == "olga"
    assert "grosera" not in str(list(Batalla.objects.values_list("jugador1", "jugador2")))


@pytest.mark.parametrize(
    ("nombre", "apellidos", "de_pila"),
    [
        ("Olga Sanz Ruiz", "", "Olga"),
        ("Ríos Paz, Eva Luz", "Ríos Paz", "Eva Luz"),
        ("RÍOS PAZ EVA", "RÍOS PAZ", "EVA"),
        ("Martín Martín", "Martín", "Martín"),
        ("Iván Gil", "Gil", "Iván (koala42)"),
    ],
)
def test_lo_que_se_proyecta_de_un_nombre_no_lleva_apellidos(marta, nombre, apellidos, de_pila):
    Alumno.objects.filter(pk=marta.alumno("koala42", nombre).pk).update(apellidos=apellidos)
    marta.alumno("puma73", "Ivan Rey"), marta.alumno("sin_nombre")
    nombres = grupos.nombres_de_pila(marta.grupo)
    assert nombres["koala42"] == de_pila and "sin_nombre" not in nombres
