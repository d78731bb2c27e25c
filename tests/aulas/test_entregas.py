"""A bot task on the server: handing in, marking, the sheets, the league and `entregas.dat`."""

import csv
import io
import json
from dataclasses import replace
from datetime import timedelta
from itertools import combinations
from zipfile import ZipFile

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from aulas.bots import liga
from aulas.models import Alumno, Encargo, Entrega, Participante, Tarea
from entrenadores.models import Movimiento
from nucleo.errores import ErrorDeJuego
from nucleo.models import EstadoDeArchivo
from nucleo.trabajos import Trabajador
from taller import notas, proyecto, ring
from taller.balance import Balance
from tests.apoyo.archivos import aceptado, exportado, rechazado
from tests.apoyo.bots import EJEMPLOS

GOLPE = (EJEMPLOS / "escalera/golpe.py").read_text(encoding="utf-8")
SOPLON = "def elegir(v):\n    raise ValueError('SOPLO ' + v['prestados'][0]['especie'])  # Olga"
ROTO = "def elegir(vista)"


class Alumna(Client):
    def __init__(self, docente, usuario, nombre):
        self.pk = docente.alumno(usuario, nombre).pk
        sesion = Client().post(
            "/api/sesion", {"usuario": usuario, "clave": "1234"}, "application/json"
        )
        super().__init__(headers={"Authorization": f"Bearer {sesion.json()['token']}"})

    def entregar(self, tarea, codigo):
        cuerpo = {"archivos": {"bot.py": codigo}}
        return self.post(f"/api/taller/entregas/{tarea.pk}", cuerpo, "application/json").json()

    def ver(self):
        [tarea] = self.get("/api/taller/entregas").json()["tareas"]
        return tarea


@pytest.fixture(autouse=True)
def reloj(monkeypatch):
    monkeypatch.setattr(notas, "PARTIDAS", 2)
    with time_machine.travel(timezone.now()) as viaje:
        yield viaje


@pytest.fixture
def jugando(transactional_db, catalogo, en_caja):
    """For a test that runs the jobs."""


@pytest.fixture
def tarea(catalogo, marta):
    marta.hacer("tareas/poner", clase="bot", vence=dentro_de(1), premio=50)
    return Tarea.objects.get()


@pytest.fixture
def olga(marta):
    return Alumna(marta, "olga", "Olga Sanz Gil")


@pytest.fixture
def luis(marta):
    return Alumna(marta, "luis", "Luis Mora")


def dentro_de(horas):
    return (timezone.now() + timedelta(hours=horas)).isoformat()


def trabajar():
    while Trabajador("uno").hacer_uno():
        pass


def hoja(docente, ruta):
    texto = docente.get(docente.ruta(ruta)).content.decode("utf-8-sig")
    return {fila["nombre"]: fila for fila in csv.DictReader(io.StringIO(texto))}


def notas_de(docente, tarea):
    return hoja(docente, f"bots/{tarea.pk}/notas.csv")


def subir(docente, tarea, archivos):
    with ZipFile(contenido := io.BytesIO(), "w") as zip:
        for nombre, texto in archivos.items():
            zip.writestr(nombre, texto)
    archivo = SimpleUploadedFile("entregas.zip", contenido.getvalue())
    return docente.hacer(f"bots/{tarea.pk}/subir", archivo=archivo)


def decidir(docente, entrega, accion, **campos):
    return docente.hacer(f"bots/{entrega.encargo_id}/entregas/{entrega.pk}/{accion}", **campos)


def test_se_califica_la_ultima_entrega_como_calificar_y_con_las_reglas_del_dia_en_que_se_puso(
    jugando, en_caja, tarea, marta, olga, luis
):
    Movimiento.objects.filter(poder__gt=0).update(poder=1)
    olga.entregar(tarea, SOPLON)
    Trabajador("uno").hacer_uno()
    assert "Aún sin calificar" in notas_de(marta, tarea)["Olga Sanz Gil"]["aviso"]
    olga.entregar(tarea, GOLPE)
    assert DBTaskResult.objects.filter(finished_at=None).count() == 1
    trabajar()

    bot = proyecto.bot(notas.NOMBRE_DEL_BOT, {"bot.py": GOLPE})
    reglas = replace(en_caja, semilla=tarea.encargo.semilla)
    aparte = Balance()
    while aparte.jugadas < 6:
        aparte.avanzar(bot, 2, reglas)
    assert Balance.leer(Entrega.objects.get().balance) == aparte
    ajena, suya = notas_de(marta, tarea).values()
    assert (float(suya["facil"]), suya["entrega"]) == (aparte.rivales["facil"].parte, "a_tiempo")
    assert "como la solución golpe.py" in suya["aviso"] and "no ha entregado" in ajena["aviso"]
    resultados = hoja(marta, "resultados.csv")["Olga Sanz Gil"]
    assert resultados[f"bot_{tarea.pk}_nivel"] == suya["nivel"]
    assert resultados["tareas_a_tiempo"] == "1"


def test_hasta_el_plazo_un_alumno_no_sabe_nada_de_los_repartos(
    jugando, reloj, tarea, marta, olga, luis
):
    olga.entregar(tarea, SOPLON), luis.entregar(tarea, ROTO)
    sin_calificar = olga.ver()
    trabajar()
    assert olga.ver() == sin_calificar
    assert "línea 1, al cargarlo" in luis.ver()["entregas"][0]["no_carga"]
    assert "SOPLO" in marta.ver(f"bots/{tarea.pk}/")

    reloj.shift(timedelta(hours=2))
    [fallo] = olga.ver()["entregas"][0]["informe"]["fallos"]
    assert "ValueError: SOPLO" in fallo["texto"] and fallo["veces"] == 6

    luis.entregar(tarea, SOPLON.replace("Olga", "Mío"))
    trabajar()
    assert "es como el de Olga Sanz Gil" in marta.ver(f"bots/{tarea.pk}/")

    semilla = Encargo.objects.get().semilla
    marta.hacer(f"tareas/{tarea.pk}/editar", vence=dentro_de(1))
    assert Encargo.objects.get().semilla != semilla
    assert not Entrega.objects.filter(calificada=True) and not olga.ver()["entregas"][0]["informe"]


def test_una_entrega_tardia_solo_cuenta_si_el_docente_la_ve_y_la_acepta(reloj, tarea, marta, olga):
    olga.entregar(tarea, "# Puntual")
    reloj.shift(timedelta(hours=2))
    assert olga.entregar(tarea, "# Puntual")["via"] == "a_tiempo"
    assert olga.entregar(tarea, "# Tardía")["via"] == "tarde"
    suya = notas_de(marta, tarea)["Olga Sanz Gil"]
    assert suya["entrega"] == "a_tiempo" and "otra entrega (tarde)" in suya["aviso"]

    vista = Entrega.objects.get(via="tarde")
    olga.entregar(tarea, "# Otra más")
    assert "Acaba de entregar" in decidir(marta, vista, "aceptar", fecha=vista.fecha.isoformat())
    vista.refresh_from_db()
    decidir(marta, vista, "aceptar", fecha=vista.fecha.isoformat())
    assert notas_de(marta, tarea)["Olga Sanz Gil"]["entrega"] == "tarde"
    assert olga.entregar(tarea, "# Cambiazo")["error"] == "entrega_aceptada"

    marta.hacer(f"tareas/{tarea.pk}/editar", vence=dentro_de(1))
    [unica] = olga.ver()["entregas"]
    assert (unica["via"], unica["archivos"]) == ("a_tiempo", {"bot.py": "# Otra más"})


def test_el_codigo_solo_lo_ven_su_alumna_y_sus_docentes(tarea, marta, pablo, olga, luis):
    olga.entregar(tarea, "# <b>Secreto</b>")
    pagina = f"bots/{tarea.pk}/entregas/{Entrega.objects.get().pk}/"
    assert "&lt;b&gt;Secreto" in marta.ver(pagina) and not luis.ver()["entregas"]
    assert Alumna(pablo, "ajena", "").entregar(tarea, "")["error"] == "tarea_desconocida"
    assert luis.entregar(tarea, "#" * 100_001)["error"] == "bot_invalido"

    marta.hacer("mover", alumnos=olga.pk, codigo=pablo.grupo.codigo)
    assert marta.get(marta.ruta(pagina)).status_code == 404
    assert pagina not in marta.ver(f"bots/{tarea.pk}/")


def test_mover_a_una_alumna_no_le_quita_su_nota(jugando, reloj, tarea, marta, pablo, olga):
    Alumno.objects.update(matriculado_en=marta.grupo, matriculado_como="Olga Sanz Gil")
    olga.entregar(tarea, SOPLON)
    trabajar()
    antes = notas_de(marta, tarea)["Olga Sanz Gil"]
    marta.hacer("mover", alumnos=olga.pk, codigo=pablo.grupo.codigo)
    Alumno.objects.update(nombre="Olga Corregida")
    reloj.shift(timedelta(hours=2))

    assert notas_de(marta, tarea) == {
        "Olga Sanz Gil": antes | {"aviso": "Ahora está en otro grupo."}
    }
    assert "Sin dueño" not in marta.ver(f"bots/{tarea.pk}/")
    assert olga.ver()["entregas"][0]["informe"]["nivel"] == 0
    pablo.grupo.docentes.add(marta.cuenta.pk)
    assert "SOPLO" in marta.ver(f"bots/{tarea.pk}/entregas/{Entrega.objects.get().pk}/")


def test_el_docente_dice_si_una_entrega_de_un_zip_llego_tarde(reloj, tarea, marta, olga):
    def consta():
        tardias = hoja(marta, "resultados.csv")["Olga Sanz Gil"]["tareas_tarde"]
        return notas_de(marta, tarea)["Olga Sanz Gil"]["entrega"], tardias

    reloj.shift(timedelta(hours=2))
    subir(marta, tarea, {"bot - Olga Sanz Gil.py": ROTO})
    subida = Entrega.objects.get()
    assert "Llegó tarde" in marta.ver(f"bots/{tarea.pk}/entregas/{subida.pk}/")
    decidir(marta, subida, "tarde")
    subir(marta, tarea, {"bot - Olga Sanz Gil.py": GOLPE})
    assert consta() == ("tarde", "1")
    decidir(marta, subida, "puntual")
    olga.entregar(tarea, "# Tardía")
    assert consta() == ("subida", "0")
    decidir(marta, subida, "quitar")
    assert consta() == ("tarde", "1")


def test_otro_zip_no_cambia_de_dueno_una_entrega(tarea, marta, olga, luis):
    def de(alumno):
        return Entrega.objects.get(entrenador=alumno.pk).codigo["archivos"][0]["texto"]

    subir(marta, tarea, {"Olga Sanz Gil/bot.py": "# Suya"})
    assert "Sin dueño seguro: 1" in subir(marta, tarea, {"Olga Sanz/bot.py": "# De otra clase"})
    assert de(olga) == "# Suya"

    decidir(marta, Entrega.objects.get(entrenador=olga.pk), "asignar", alumnos=luis.pk)
    assert "Sin dueño seguro: 1" in subir(marta, tarea, {"Olga Sanz Gil/bot.py": "# Corregida"})
    assert "se llama «Olga Sanz Gil»" in notas_de(marta, tarea)["Luis Mora"]["aviso"]


def test_sacar_a_una_alumna_no_borra_lo_que_puede_ser_de_otra(tarea, marta, olga):
    otra = marta.alumno("otra", "Olga Sanz Paz")
    subir(marta, tarea, {"Olga Sanz/bot.py": GOLPE})
    marta.hacer("sacar", alumnos=olga.pk)
    assert "Puede ser suya" in notas_de(marta, tarea)["Olga Sanz Paz"]["aviso"]
    marta.hacer("sacar", alumnos=otra.pk)
    assert not Entrega.objects.exists()


def test_quien_importa_a_una_companera_ni_ve_su_codigo_ni_lo_conserva(
    jugando, tarea, marta, olga, luis
):
    subir(marta, tarea, {"olga.py": f"{ROTO}  # Secreto", "luis.py": "from olga import elegir"})
    marta.hacer(f"bots/{tarea.pk}/liga")
    DBTaskResult.objects.filter(task_path__endswith="jugar").delete()
    trabajar()
    assert "Secreto" in str(olga.ver()) and "Secreto" not in str(luis.ver())

    marta.hacer("sacar", alumnos=olga.pk)
    assert "Secreto" not in str([exportado("entregas.dat"), *Participante.objects.values()])
    assert "Secreto" not in str([*Entrega.objects.values()])


def test_un_zip_no_adivina_duenos_ni_pisa_lo_entregado(reloj, tarea, marta, olga, luis):
    marta.alumno("otra", "Olga Sanz Paz")
    luis.entregar(tarea, "# Del taller")
    reloj.shift(timedelta(hours=2))
    archivos = {
        "Olga Sanz_7_assignsubmission_file_/bot.py": GOLPE,
        "Olga Sanz_7_assignsubmission_file_/pesos.bin": b"\0\xff",
        "MORA LUIS_8_assignsubmission_file_/mi_bot.py": ROTO,
        "enunciado.pdf": "",
    }
    dicho = subir(marta, tarea, archivos)
    assert "2 entregas nuevas. Sin dueño seguro: 1" in dicho and "enunciado.pdf" in dicho
    filas = notas_de(marta, tarea)
    assert filas["Luis Mora"]["entrega"] == "a_tiempo" and "del ZIP" in filas["Luis Mora"]["aviso"]
    assert "Puede ser de Olga Sanz Gil (olga)" in filas["Olga Sanz"]["aviso"]
    assert "Puede ser suya" in filas["Olga Sanz Gil"]["aviso"]

    suelta = Entrega.objects.get(entrenador=None)
    assert "ya tiene" in decidir(marta, suelta, "asignar", alumnos=luis.pk)
    decidir(marta, suelta, "asignar", alumnos=olga.pk)
    assert hoja(marta, "resultados.csv")["Olga Sanz Gil"]["tareas_a_tiempo"] == "1"
    assert "0 entregas nuevas" in subir(marta, tarea, archivos)
    decidir(marta, suelta, "quitar")
    assert hoja(marta, "resultados.csv")["Olga Sanz Gil"]["tareas_vencidas"] == "1"

    assert "fuera de su carpeta" in subir(marta, tarea, {"../bot.py": ""})
    assert "ninguna entrega" in subir(marta, tarea, {"notas.csv": ""})
    assert "Elige el ZIP" in marta.hacer(f"bots/{tarea.pk}/subir")


def test_un_zip_grande_se_lee_fuera_del_nodo(tarea, marta, olga, settings):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0
    assert "1 entrega nueva" in subir(marta, tarea, {"bot - Olga Sanz.py": GOLPE})
    assert olga.ver()["entregas"][0]["via"] == "subida"


def test_una_calificacion_sigue_tras_morir_su_trabajador_o_faltar_la_caja(
    jugando, tarea, marta, olga, monkeypatch
):
    def morir(*_):
        raise KeyboardInterrupt

    def sin_caja():
        raise ErrorDeJuego("caja_no_disponible", "El disco está lleno.")

    olga.entregar(tarea, SOPLON)
    Trabajador("uno").hacer_uno()
    with monkeypatch.context() as parche, pytest.raises(KeyboardInterrupt):
        parche.setattr(ring, "jugar_un_rato", morir)
        Trabajador("uno").hacer_uno()
    with monkeypatch.context() as parche:
        parche.setattr("taller.caja.construccion.preparar", sin_caja)
        trabajar()
    assert "El disco está lleno." in marta.ver(f"bots/{tarea.pk}/")

    marta.hacer(f"bots/{tarea.pk}/reintentar")
    trabajar()
    assert "por fallar: 6)" in notas_de(marta, tarea)["Olga Sanz Gil"]["fallo"]


def test_entregas_y_notas_vuelven_de_los_archivos_y_se_borran_con_su_alumna(
    jugando, carpeta, tarea, marta, olga, luis
):
    olga.entregar(tarea, SOPLON)
    trabajar()
    luis.entregar(tarea, ROTO)
    subir(marta, tarea, {"Olga Sanz/a.py": "", "Olga Gil/bot.py": "# Olga", "Olga Gil/p": b"\0"})
    carpeta.sincronizar()
    antes, notas_de_antes = exportado("entregas.dat"), notas_de(marta, tarea)

    Tarea.objects.all().delete(), DBTaskResult.objects.all().delete()
    EstadoDeArchivo.objects.filter(pk__in=["aulas.dat", "entregas.dat"]).delete()
    carpeta.datos = type(carpeta.datos)(carpeta.ruta)
    carpeta.sincronizar()
    tarea = Tarea.objects.get()
    assert exportado("entregas.dat") == antes and notas_de(marta, tarea) == notas_de_antes
    assert aceptado(antes).iguales == 5
    trabajar()
    assert not Entrega.objects.filter(calificada=False)

    danado = json.loads(json.dumps(antes))
    danado["entregas"][0]["nota"]["rivales"]["facil"]["partidas"] = 0
    assert "nota: está dañada" in rechazado(danado)
    carpeta.sincronizar()
    carpeta.guardar("entregas.dat", danado)
    carpeta.sincronizar()
    assert "Olga" in (carpeta / "entregas.dat.rechazado").read_text()
    marta.hacer("sacar", alumnos=olga.pk)
    carpeta.sincronizar()
    for nombre in ("entregas.dat", "entregas.dat.rechazado"):
        assert "olga" not in (texto := (carpeta / nombre).read_text()).lower() and ROTO in texto


def test_la_liga_ensena_puestos_y_batallas_a_su_grupo_y_nunca_codigo(
    jugando, tarea, marta, pablo, olga, luis, monkeypatch
):
    monkeypatch.setattr(liga, "_MAXIMO_POR_PAREJA", 2)
    olga.entregar(tarea, SOPLON)
    assert "hay 1" in marta.hacer(f"bots/{tarea.pk}/liga")
    luis.entregar(tarea, f"print('SOPLO')\n{GOLPE}")
    DBTaskResult.objects.all().delete()
    assert "con 2 bots" in marta.hacer(f"bots/{tarea.pk}/liga")
    trabajar()

    puestos = liga.tabla(tarea.encargo.liga)
    assert [(p.puesto, str(p.cuenta), p.victorias) for p in puestos] == [
        (1, "luis", 2),
        (2, "olga", 0),
    ]
    pagina, pase = olga.ver()["liga"].split("?")
    for ruta in (pagina, f"{pagina}batalla"):
        con_pase = Client().get(f"{ruta}?{pase}&nombres=si").content.decode()
        assert "luis" in con_pase and "Luis" not in con_pase and "SOPLO" not in con_pase
        assert "Luis" not in marta.ver(ruta)
        assert "Luis" in (de_pila := marta.ver(f"{ruta}?nombres=si")) and "Mora" not in de_pila
        assert {c.get(f"{ruta}?{pase}0").status_code for c in (pablo, Client())} == {404}
    assert marta.get(f"{pagina}batalla?de=olga").json()["fin"]["ganador"] == "luis"

    marta.hacer("sacar", alumnos=olga.pk)
    assert Participante.objects.count() == 1 and Client().get(f"{pagina}?{pase}").status_code == 404


@pytest.mark.parametrize("cuantos", range(2, 8))
def test_en_la_liga_cada_pareja_juega_una_vez_y_nadie_dos_en_una_jornada(cuantos):
    cruces = list(liga.calendario(range(cuantos)))
    assert sorted(tuple(sorted(c[1:])) for c in cruces) == list(combinations(range(cuantos), 2))
    assert len({(c[0], quien) for c in cruces for quien in c[1:]}) == 2 * len(cruces)
