"""What lasts a term: ladders, seasons, results, and the file that rebuilds them."""

import csv
import io
import stat
from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.utils import timezone
from openpyxl import load_workbook

from aulas import actividad, grupos, inscripcion, temporadas, torneos_del_grupo
from aulas.clasificacion import escalera
from aulas.models import Alumno, Bloqueo, Grupo, Inscripcion, Temporada
from batallas.models import Puntuacion
from duelos.models import Partida as Duelo
from entrenadores import monedero
from entrenadores.models import Entrenador
from laberintos.models import Copia
from laberintos.models import Partida as Recorrido
from nucleo.models import EstadoDeArchivo
from nucleo.trabajos import Trabajador
from tests.apoyo.archivos import aceptado, crear_entrenador, exportado, rechazado


@pytest.fixture
def clase(marta, pablo):
    olga = marta.alumno("olga", "=SUMA(A1)", elo=1016, victorias=1, monedas=700)
    marta.alumno("raul", "Raúl Vega", elo=984, derrotas=1)
    marta.alumno("zoe", "Álvarez, Zoe")
    pablo.alumno("ajeno", "Otro Nombre", elo=1100, victorias=4)
    Puntuacion.objects.create(entrenador_id=olga.pk, variante="espejo", elo=970, derrotas=2)
    monedero.premiar_una_vez(olga.pk, "laberintos", "uno", 50)
    return olga


def filas_de(contenido):
    return list(csv.DictReader(io.StringIO(contenido.decode("utf-8-sig"))))


def test_la_orden_la_pagina_publica_la_del_docente_y_la_temporada_dan_los_mismos_puestos(
    marta, clase
):
    Entrenador.objects.filter(pk=marta.alumno("baja", elo=1500).pk).update(is_active=False)
    publica = marta.get("/clasificacion/?grupo=2.º b").context["filas"]
    del_docente = marta.get(marta.ruta("clasificacion/")).context["marcas"]
    de_la_orden = escalera("clasica", marta.grupo).pagina("1", 0, "")["clasificacion"]
    cerrada = temporadas.cerrar(None, marta.grupo, "Primera").marcas.exclude(puesto=0)

    puestos = [(1, "olga"), (2, "zoe"), (3, "raul")]
    for filas in (publica, de_la_orden):
        assert [(fila["puesto"], fila["usuario"]) for fila in filas] == puestos
    for marcas in (del_docente, cerrada):
        vistas = [(m.puesto, str(m.entrenador)) for m in marcas if m.variante == "clasica"]
        assert vistas == puestos
    assert marta.get("/clasificacion/?grupo=otro").status_code == 404


def test_los_resultados_suman_las_variantes_y_una_formula_queda_como_texto(
    marta, clase, orden, tmp_path
):
    orden("resultados", tmp_path / "r.csv", "--grupo", "2.º B")
    orden("resultados", tmp_path / "r.XLSX")

    filas = filas_de((tmp_path / "r.csv").read_bytes())
    assert filas == filas_de(marta.get(marta.ruta("resultados.csv")).content)
    assert [(f["nombre"], f["usuario"], f["victorias"], f["derrotas"]) for f in filas] == [
        ("'=SUMA(A1)", "olga", "1", "2"),
        ("Álvarez, Zoe", "zoe", "0", "0"),
        ("Raúl Vega", "raul", "0", "1"),
    ]
    assert (filas[0]["elo_espejo"], filas[0]["laberintos"], filas[0]["duelos"]) == ("970", "1", "0")
    hoja = load_workbook(tmp_path / "r.XLSX").active
    assert [celda.value for celda in hoja["C"]] == ["usuario", "olga", "zoe", "raul", "ajeno"]
    assert (hoja["B2"].value, hoja["B2"].data_type, hoja["E2"].value) == ("=SUMA(A1)", "s", 2)
    assert {stat.S_IMODE(r.stat().st_mode) for r in tmp_path.glob("r.*")} == {0o600}
    with pytest.raises(CommandError, match="debe terminar"):
        orden("resultados", tmp_path / "r.pdf")


def test_cerrar_una_temporada_guarda_su_clasificacion_y_solo_reinicia_el_elo(
    marta, clase, orden, tmp_path
):
    antes = filas_de(marta.get(marta.ruta("resultados.csv")).content)
    marta.hacer("curso/cerrar-temporada", nombre="Primera")
    assert "Ya se cerró" in marta.hacer("curso/cerrar-temporada", nombre="primera")

    cifras = Puntuacion.objects.values_list("entrenador__username", "elo", "victorias")
    assert list(cifras) == [("ajeno", 1100, 4)]
    assert monedero.saldo(clase.pk) == 750
    puestos = Temporada.objects.get().marcas.filter(variante="clasica")
    assert [str(marca.entrenador) for marca in puestos] == ["olga", "zoe", "raul"]
    orden("resultados", tmp_path / "r.csv", "--grupo", "2.º B", "--temporada", "primera")
    for guardada, viva in zip(filas_de((tmp_path / "r.csv").read_bytes()), antes, strict=True):
        assert guardada.items() <= viva.items()

    orden("cerrar_temporada", "Curso entero")
    assert not Puntuacion.objects.exists()
    assert "ajeno" not in marta.ver(f"temporadas/{Temporada.objects.get(grupo=None).pk}/")


def test_quien_cambia_de_grupo_conserva_sus_torneos_y_su_temporada_cerrada(marta, pablo, clase):
    def terminar_un_torneo():
        torneo = torneos_del_grupo.organizar(marta.cuenta, marta.grupo)
        torneo.inscritos.create(entrenador_id=clase.pk, siembra=1)
        torneo.anotar(estado="terminado", cerrado=timezone.now())
        return f"torneo_{torneo.pk}_puesto"

    def su_fila(docente, hoja):
        filas = filas_de(docente.get(docente.ruta(hoja)).content)
        return next(fila for fila in filas if fila["usuario"] == "olga")

    de_antes = terminar_un_torneo()
    cerradas = [temporadas.cerrar(None, g, f"De {g}") for g in (marta.grupo, None)]
    de_ahora = terminar_un_torneo()
    temporadas.cerrar(None, pablo.grupo, "Antes de que llegue")
    Alumno.objects.filter(pk=clase.pk).update(grupo=pablo.grupo, nombre="Otro")
    grupos.renombrar(None, marta.grupo, "3.º B")

    for cerrada in cerradas:
        fila = su_fila(marta, f"temporadas/{cerrada.pk}.csv")
        assert (fila["grupo"], fila["nombre"]) == ("2.º B", "'=SUMA(A1)")
    assert su_fila(marta, f"temporadas/{cerradas[0].pk}.csv")[de_antes] == "1"
    assert "=SUMA(A1)" in marta.ver(f"temporadas/{cerradas[0].pk}/")
    assert b"olga" not in pablo.get(pablo.ruta(f"temporadas/{cerradas[1].pk}.csv")).content
    nueva = su_fila(pablo, "resultados.csv")
    assert nueva[de_ahora] == "1" and de_antes not in nueva


@pytest.mark.parametrize("muere", [False, True])
def test_una_temporada_grande_se_cierra_por_partes_aunque_muera_quien_la_cierra(
    marta, clase, monkeypatch, django_capture_on_commit_callbacks, muere
):
    monkeypatch.setattr(temporadas, "CUENTAS_POR_VEZ", 1)
    abierta = [
        (m.variante, m.puesto, m.entrenador_id) for m in temporadas.clasificacion(marta.grupo)
    ]

    with django_capture_on_commit_callbacks(execute=not muere):
        cerrada = temporadas.cerrar(None, marta.grupo, "Primera")
        assert cerrada.integrantes.count() == 1 and not temporadas.de(marta.grupo)
    if muere:
        assert "Aún se está cerrando" in marta.hacer("curso/cerrar-temporada", nombre="Otra")
    assert Trabajador("uno").hacer_uno()

    assert list(temporadas.de(marta.grupo)) == [cerrada]
    assert list(cerrada.marcas.values_list("variante", "puesto", "entrenador")) == abierta
    assert [str(puntos.entrenador) for puntos in Puntuacion.objects.all()] == ["ajeno"]


def test_la_clase_ve_laberintos_y_duelos_mientras_son_recientes(marta, clase):
    raul, zoe = (Alumno.objects.get(entrenador__username=u).pk for u in ("raul", "zoe"))
    copia, ahora = Copia.objects.create(resumen="a", contenido={}), timezone.now()
    for id, minutos in ((clase.pk, 1), (raul, 2), (zoe, 4)):
        tocada = ahora - timedelta(minutes=minutos)
        Recorrido.objects.create(entrenador_id=id, copia=copia, clave="x", estado={}, tocada=tocada)
    Duelo.objects.create(entrenador_id=raul, nombre_de_etapa="Plaza", inicio=ahora, duelo={})

    textos = {id: una.texto for id, una in actividad.del_grupo(marta.grupo).items()}
    assert textos == {clase.pk: "Laberinto: x", raul: "Duelo: Plaza"}
    assert "<b>2 de 3</b>" in marta.ver()


@pytest.fixture
def guardada(carpeta, marta, clase):
    raul = Entrenador.objects.get(username="raul")
    inscripcion.fijar(None, inscripcion.Modo.CERRADA)
    Bloqueo.objects.create(entrenador_id=clase.pk, bloqueado=raul)
    marta.enviar("tarjetas", alumnos=clase.pk)
    marta.hacer(f"alumnos/{raul.pk}/ocultar"), marta.hacer(f"alumnos/{raul.pk}/silenciar")
    borrado = crear_entrenador("borrado", victorias=1)
    temporadas.cerrar(None, marta.grupo, "Primera"), temporadas.cerrar(None, None, "Todos")
    borrado.delete()
    carpeta.sincronizar()
    return carpeta


def olvidar_las_aulas():
    for modelo in (Temporada, Grupo, Inscripcion, Bloqueo):
        modelo.objects.all().delete()


def test_los_archivos_reconstruyen_las_aulas(guardada):
    antes = exportado("aulas.dat")
    assert stat.S_IMODE((guardada / "aulas.dat").stat().st_mode) == 0o600
    assert antes["formato"] == 3 and all(
        v for c, v in antes.items() if c not in ("anuladas", "sacados", "tareas")
    )

    olvidar_las_aulas()
    guardada.perder_las_cuentas()
    EstadoDeArchivo.objects.filter(pk="aulas.dat").delete()
    guardada.sincronizar()
    assert exportado("aulas.dat") == antes and guardada.notas("aulas.dat") == ""


def test_un_usuario_oculto_vuelve_de_los_archivos_como_se_escribio(guardada):
    Alumno.objects.exclude(oculto="").update(oculto="Raúl", usuario_pendiente="Toño")
    guardada.sincronizar()

    olvidar_las_aulas()
    EstadoDeArchivo.objects.filter(pk="aulas.dat").delete()
    guardada.sincronizar()
    assert Alumno.objects.filter(oculto="Raúl", usuario_pendiente="Toño").count() == 1


def test_una_edicion_cambia_lo_editado_y_una_mala_no_cambia_nada(guardada):
    documento = guardada.leer("aulas.dat")
    documento["alumnos"][0] |= {"nombre": "Olga Sanz", "grupo": "4.º c"}
    guardada.guardar("aulas.dat", documento)
    guardada.sincronizar()
    olga = Alumno.objects.get(entrenador__username="olga")
    assert (olga.nombre, olga.grupo.nombre) == ("Olga Sanz", "4.º C")

    documento["alumnos"][0]["grupo"] = "ninguno"
    documento["inscripcion"] = "a medias"
    problemas = rechazado(documento)
    assert "«ninguno», no está" in problemas and "«a medias» no vale" in problemas


def test_el_archivo_de_otro_servidor_anade_sin_tocar_lo_que_hay(guardada):
    documento = guardada.leer("aulas.dat")
    documento["inscripcion"] = "abierta"
    documento["alumnos"][0]["nombre"] = "Otra Persona"
    documento["grupos"][0]["docentes"] = documento["docentes"]
    documento["docentes"] = [*documento["docentes"], "zoe"]
    antes = exportado("aulas.dat")

    assert aceptado(documento).altas == [] and exportado("aulas.dat") == antes
    olvidar_las_aulas()
    aceptado(documento)
    assert Alumno.objects.count() == 4 and inscripcion.elegida() is None
