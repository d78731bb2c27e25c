"""Blocks, reports, rates and a teacher's measures, between players on two nodes."""

import json
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils.html import strip_tags

from aulas import inscripcion
from aulas.models import Acto, Alumno, Mensaje, Temporada
from entrenadores import monedero
from entrenadores.models import Entrenador, Especie, Pokemon
from nucleo.bd import sql
from tests.apoyo.archivos import exportado_todo, libro_cuadra
from tests.apoyo.cluster import empezar, jugar_hasta_el_fin, jugar_turno
from tests.aulas.conftest import Docente


@pytest.fixture
def marta(simulado):
    return Docente("marta", "2.º B")


@pytest.fixture
def dos(simulado, marta):
    """Two students, each on a node. `.id` is their account's."""
    jugadores = []
    for nodo, (usuario, nombre) in enumerate((("olga", "Olga Quesada"), ("grosero", "Raúl Vega"))):
        id = marta.alumno(usuario, nombre).pk
        jugadores.append(simulado.jugador(nodo, usuario).preparar())
        jugadores[-1].id = id
    return jugadores


def en_una_sala(uno, otro):
    otro(f"unirse_sala {uno('crear_sala')['id_sala']}")


def oferta(de, para):
    mio, suyo = (jugador("inventario")["pokemon"][0]["id"] for jugador in (de, para))
    return f"intercambiar {para.usuario} #{mio} #{suyo}"


def regalar(ganador, perdedor, variante="clasica"):
    ganador(f"retar {perdedor.usuario} variante={variante}")
    id = perdedor(f"aceptar {ganador.usuario} variante={variante}")["id_batalla"]
    perdedor("rendirse")
    for jugador in (ganador, perdedor):
        assert jugador.evento("inicio")["id_batalla"] == jugador.evento("fin")["id_batalla"] == id
    return id


def test_registrarse_responde_como_conectar_y_respeta_la_inscripcion(simulado, marta):
    inscripcion.fijar(None, inscripcion.Modo.CODIGO)
    nueva, codigo = simulado.visitante(), marta.grupo.codigo
    assert nueva.error("conectar eva 1234") == nueva.error("registrarse eva 1234")
    assert nueva.error("registrarse eva 1234") == "inscripcion_cerrada"
    assert nueva.error(f"registrarse marta 1234 {codigo}") == "usuario_ocupado"

    for jugador in (nueva, simulado.visitante(1)):  # The first reply was lost.
        respuesta = jugador.pedir(f"registrarse eva 1234 {codigo}", unica="alta")
        assert respuesta["orden"] == "conectar" and respuesta["datos"]["nueva"]
    otro = simulado.visitante()
    assert otro.error(f"registrarse eva 9999 {codigo}", unica="alta") == "clave_incorrecta"
    assert jugador(f"unirse_grupo {codigo.lower()}") == {"grupo": "2.º B"}
    assert [str(alumno) for alumno in marta.grupo.alumnos.all()] == ["eva"]
    for orden in (
        "bloquear eva",
        "desbloquear eva",
        "bloqueados",
        "reportar eva x",
        "unirse_grupo x",
    ):
        assert otro.error(orden) == "sin_sesion"


def test_la_clasificacion_de_un_grupo_es_solo_para_los_suyos_y_no_da_nombres_reales(simulado, dos):
    olga, raul = dos
    regalar(raul, olga, "espejo")
    ajeno, visitante = simulado.jugador(), simulado.visitante()

    suya = olga("clasificacion grupo=mío variante=espejo")
    assert [(f["usuario"], f["elo"]) for f in suya["clasificacion"]] == [
        *(("grosero", 1016), ("olga", 984))
    ]
    assert olga('clasificacion grupo="2.º b" variante=espejo') == suya
    assert suya["propia"]["puesto"] == suya["total"] == 2 and "Vega" not in json.dumps(suya)
    for otro in (ajeno, visitante):
        assert otro.error('clasificacion grupo="2.º b"') == "grupo_desconocido"
        assert otro.error("clasificacion grupo=mio") == "grupo_desconocido"


def test_un_bloqueo_corta_chat_retos_ofertas_salas_y_busqueda(simulado, dos):
    olga, raul = dos
    raul(oferta(raul, olga)), raul("retar olga")
    assert olga("bloquear Grosero") == {"usuario": "grosero", "bloqueados": ["grosero"]}
    assert olga("intercambios")["recibidos"] == [] and olga.error("aceptar grosero") == "sin_reto"
    for uno, otro in (dos, dos[::-1]):
        assert uno.error(f"retar {otro.usuario}") == uno.error(oferta(uno, otro)) == "bloqueado"
    assert raul.error(f"unirse_sala {olga('crear_sala')['id_sala']}") == "bloqueado"
    olga("salir_sala")

    olga("buscar_batalla"), raul("buscar_batalla")
    simulado.avanzar(30)
    assert olga.recibidos("inicio") == []
    assert olga("desbloquear grosero")["bloqueados"] == []
    olga.evento("inicio")

    olga("bloquear grosero"), raul("decir hola"), olga("decir adiós")
    assert raul.evento("mensaje")["texto"] == "adiós" and olga.recibidos("mensaje") == []
    assert olga.error("bloquear olga") == "contigo_mismo"


def test_mensajes_retos_y_ofertas_se_frenan_y_vuelven_con_el_tiempo(simulado, dos):
    olga, raul = dos

    def admitidos(orden, despues=lambda datos: None):
        for hechos in range(100):
            if not (respuesta := raul.pedir(orden))["ok"]:
                assert respuesta["error"] == "demasiado_seguido"
                return hechos
            despues(respuesta["datos"])
        return None

    assert admitidos(oferta(raul, olga), lambda o: raul(f"rechazar {o['id_intercambio']}")) == 20
    assert admitidos("retar olga") == 10
    assert admitidos("reportar olga sin motivo") == 5
    raul("cancelar")
    regalar(olga, raul)
    assert admitidos("retar olga") == 10  # A battle starts the count again.
    en_una_sala(olga, raul)
    assert admitidos("decir hola") == 10
    olga("decir a mí no me frena")
    simulado.avanzar(21)
    assert admitidos("decir hola") == 10


def test_el_docente_lee_un_reporte_con_su_chat_y_puede_silenciar(simulado, marta, dos):
    olga, raul = dos
    otro = Docente("pablo", "4.º C")
    en_una_sala(olga, raul)
    raul("decir <b>tonta</b>")
    id = olga("reportar grosero me insulta")["id_reporte"]

    pagina = marta.ver()
    assert "me insulta" in pagina and "&lt;b&gt;tonta" in pagina and "Espera en una sala" in pagina
    assert "insulta" not in otro.ver()
    marta.hacer(f"alumnos/{raul.id}/silenciar")
    assert raul.error("decir más") == "silenciado"
    marta.hacer(f"alumnos/{raul.id}/dar-voz")
    raul("decir perdón")

    Mensaje.objects.filter(texto__contains="tonta").update(fecha=F("fecha") - timedelta(days=30))
    assert "tonta" not in marta.ver()
    simulado.avanzar(61)
    assert [mensaje.texto for mensaje in Mensaje.objects.all()] == ["perdón"]
    marta.hacer(f"reportes/{id}/atender")
    assert "me insulta" not in marta.ver()
    assert "Vega" not in json.dumps([olga.eventos, olga("jugadores"), olga("clasificacion")])


@pytest.mark.parametrize("accion", ["renombrar", "ocultar", "desactivar"])
def test_un_nombre_cambiado_u_oculto_desaparece_aunque_estuviera_en_batalla(
    simulado, client, marta, dos, accion
):
    olga, raul = dos
    pasada = regalar(raul, olga)
    actual = empezar(olga, raul)["id_batalla"]
    jugar_turno(olga, raul)
    assert "Batalla con Raúl Vega grosero" in strip_tags(marta.ver())

    marta.hacer(f"alumnos/{raul.id}/{accion}", usuario="raul")
    olga("rendirse")
    simulado.avanzar(3)
    nuevo = Entrenador.objects.get(pk=raul.id).username
    for ruta in (
        *("/", "/clasificacion/", "/batallas/", "/entrenadores/@olga/", f"/entrenadores/@{nuevo}/"),
        *(f"/batallas/{id}/{resto}" for id in (pasada, actual) for resto in ("", "cronica.json")),
    ):
        respuesta = client.get(ruta)
        assert respuesta.status_code == 200 and "grosero" not in respuesta.content.decode().lower()
    assert "grosero" not in json.dumps([olga("historial"), olga(f"repeticion {pasada}")])

    visitante = simulado.visitante()
    assert visitante.error("registrarse grosero 9999") == "usuario_ocupado"
    if accion == "desactivar":
        assert nuevo not in client.get("/").content.decode()
        assert visitante.error("conectar grosero 1234") == "cuenta_desactivada"
        marta.hacer(f"alumnos/{raul.id}/reactivar")
    assert visitante("conectar grosero 1234")["usuario"] == nuevo
    marta.hacer(f"alumnos/{raul.id}/mostrar")
    assert str(Alumno.objects.get(pk=raul.id)) == ("raul" if accion == "renombrar" else "grosero")


def test_anular_devuelve_el_elo_y_las_monedas_que_queden(simulado, marta, dos):
    olga, raul = dos
    ids = [regalar(raul, olga), regalar(raul, olga, "espejo")]
    assert "sin disputa" not in marta.ver()
    ids += [regalar(raul, olga), regalar(raul, olga)]  # The fourth paid nothing.
    assert "4 batallas, 4 sin disputa" in marta.ver()
    with sql.transaccion():
        monedero.cobrar(raul.id, 250, "compra", "", "algo")

    for anuladas in (4, 0):
        dicho = marta.hacer(f"alumnos/{olga.id}/anular", batallas=ids)
        assert dicho.startswith(f"Anulaste {anuladas} batallas.")
        for jugador, monedas in ((olga, 100), (raul, 0)):
            perfil = jugador("perfil")
            assert perfil["monedas"] == monedas
            for tabla in (perfil, *perfil["variantes"]):
                assert (tabla["elo"], tabla["victorias"], tabla["derrotas"]) == (1000, 0, 0)
    assert libro_cuadra() and "sin disputa" not in marta.ver()
    assert marta.ver(f"alumnos/{olga.id}/?rival={raul.id}").count(">Anulada<") == 4
    historial = raul("historial")["batallas"]
    assert {(linea["cambio_elo"], linea["anulada"]) for linea in historial} == {(None, True)}
    assert olga(f"repeticion {ids[0]}")["anulada"]
    assert Acto.objects.first().texto.startswith("Anuló 4 batallas de olga")


def test_anular_retira_la_experiencia_y_dice_antes_lo_que_queda(simulado, marta, dos):
    olga, raul = dos
    niveles = Pokemon.objects.order_by("pk").values_list("pk", "nivel", "experiencia")
    charmander = Especie.objects.get(nombre="charmander")
    Pokemon.objects.filter(entrenador=olga.id).update(
        especie=charmander, nivel=49, experiencia=1200
    )
    antes = {id: resto for id, *resto in niveles.all()}
    ids, progresos = [], []
    for _ in range(2):
        empezar(olga, raul)
        suyo, _ = jugar_hasta_el_fin(raul, olga)
        ids.append(suyo["id_batalla"])
        progresos += suyo["recompensa"]["pokemon"]
    ido = Pokemon.objects.get(pk=progresos[0]["id"])
    assert ido.nivel > antes[ido.pk][0]
    Pokemon.objects.filter(pk=ido.pk).update(entrenador=marta.cuenta)
    with sql.transaccion():
        monedero.fijar(raul.id, 10, "compra")

    aviso = marta.get(marta.ruta(f"alumnos/{olga.id}/anulacion/"), {"batallas": ids})
    dicho = marta.hacer(f"alumnos/{olga.id}/anular", batallas=ids)

    for texto in (strip_tags(aviso.text), dicho):
        assert f"#{ido.pk} ya no es de" in texto and "grosero ya gastó" in texto
        assert "sigue evolucionado" in texto
    ahora = {id: resto for id, *resto in niveles.all()}
    assert ahora == antes | {ido.pk: [ido.nivel, ido.experiencia]}


def test_anular_corrige_una_temporada_cerrada_y_no_toca_al_alumno_de_otro(simulado, marta, dos):
    olga, raul = dos
    otra, una = regalar(olga, raul), regalar(raul, olga)
    simulado.avanzar(1)
    marta.hacer("curso/cerrar-temporada", nombre="Primera")
    marcas = Temporada.objects.get().marcas.values_list("entrenador", "puesto", "elo", "victorias")
    assert list(marcas.all()) == [(raul.id, 1, 1001, 1), (olga.id, 2, 999, 1)]

    marta.hacer(f"alumnos/{olga.id}/anular", batallas=una)

    assert list(marcas.all()) == [(olga.id, 1, 1016, 1), (raul.id, 2, 984, 0)]
    assert [(j("perfil")["elo"], j("perfil")["monedas"]) for j in dos] == [(1000, 200), (1000, 130)]

    Alumno.objects.filter(pk=raul.id).update(grupo=Docente("pablo", "4.º C").grupo)
    antes = exportado_todo()
    assert "otro docente" in marta.hacer(f"alumnos/{olga.id}/anular", batallas=otra)
    assert exportado_todo() == antes
