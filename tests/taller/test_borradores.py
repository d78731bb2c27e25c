"""Saving a student's files: what is kept, what survives in `taller.dat`, and what is erased."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from nucleo.errores import ErrorDeJuego
from nucleo.models import EstadoDeArchivo
from taller import borradores, proyecto
from taller.borradores import Edicion
from taller.models import Borrador, Version
from tests.apoyo.archivos import aceptado, crear_entrenador, exportado
from tests.aulas.conftest import Docente


@pytest.fixture
def ana(db):
    return crear_entrenador("ana").pk


def guardar(id, texto, pestana="a", base=0, paso=1, archivo="bot.py", **opciones):
    return borradores.guardar(id, Edicion({archivo: texto}, base, pestana, paso, **opciones))


def textos():
    return [version.archivos["bot.py"] for version in Version.objects.order_by("pk")]


def test_teclear_sigue_en_una_version_y_borrar_mucho_o_tardar_abre_otra(ana):
    largo = "x = 1\n" + "# explicación " * 20
    with time_machine.travel(timezone.now(), tick=False) as reloj:
        for paso, texto in enumerate(["x", largo, "y", "yz"], 1):
            guardar(ana, texto, paso=paso)
        reloj.shift(timedelta(minutes=3))
        guardar(ana, "yz!", paso=5)
    guardar(ana, "una petición que llega tarde", paso=4)

    assert textos() == [largo, "yz", "yz!"]


def test_dos_pestanas_no_pierden_nada_y_un_resto_viejo_no_pisa_lo_nuevo(ana):
    assert not guardar(ana, "de a")
    assert guardar(ana, "ayuda", "b", archivo="util.py")
    assert guardar(ana, "de b", "c")
    assert guardar(ana, "olvidado", "d", rescate=True)

    assert borradores.actuales(ana) == {"bot.py": "de b", "util.py": "ayuda"}
    assert {"de a", "olvidado"} <= set(textos())


def test_las_versiones_se_aclaran_sin_perder_las_ultimas_ni_la_de_otro_dia(ana):
    with time_machine.travel(timezone.now(), tick=False) as reloj:
        for paso in range(1, 81):
            guardar(ana, str(paso), paso=paso, nota="subida")
            reloj.shift(timedelta(days=1) if paso == 7 else timedelta(minutes=1))

    assert len(textos()) == borradores.MAXIMO_DE_VERSIONES and "7" in textos()
    assert textos()[-20:] == [*map(str, range(61, 81))]


@pytest.mark.parametrize(
    "archivo,texto",
    [
        *((nombre, "") for nombre in ("../a.py", "/a.py", "a\n", ".env", "BOT.py", "bot.py/a", "")),
        *(("bot.py", texto) for texto in (None, "\0", "\ud800", "ñ" * 50_001)),
    ],
    ids=lambda valor: ascii(valor)[:12],
)
def test_lo_que_no_puede_ser_un_bot_se_rechaza(ana, archivo, texto):
    with pytest.raises(ErrorDeJuego) as negativa:
        guardar(ana, texto, archivo=archivo)

    assert negativa.value.codigo == "bot_invalido"
    assert borradores.actuales(ana) == {"bot.py": proyecto.PRIMER_BOT}


def test_el_codigo_vuelve_de_su_archivo_y_se_borra_de_todas_partes_con_el_alumno(carpeta):
    marta, codigo = Docente("marta", "2.º B"), '# De "Olga Sanz" \\ /* ñ */ {"identidad": 1}\n\tx\n'
    olga, otro = marta.alumno("koala42", "Olga Sanz").pk, marta.alumno("lince7", "Iván Gil").pk
    guardar(olga, codigo), guardar(otro, "# Iván")
    carpeta.sincronizar()
    copia = exportado("taller.dat")
    Borrador.objects.all().delete(), EstadoDeArchivo.objects.filter(pk="taller.dat").delete()
    carpeta.sincronizar()
    assert borradores.actuales(olga) == {"bot.py": codigo}

    (carpeta / "taller.dat").write_text(
        (carpeta / "taller.dat").read_text().replace('l": 0', 'l": 99')
    )
    carpeta.sincronizar()
    assert "Olga" in (carpeta / "taller.dat.rechazado").read_text()
    marta.hacer("sacar", alumnos=olga, con_cuenta="on")
    aceptado(copia)
    carpeta.sincronizar()

    assert textos() == ["# Iván"]
    for ruta in (carpeta / "taller.dat", carpeta / "taller.dat.rechazado"):
        assert "Olga" not in ruta.read_text() and "Iván" in ruta.read_text()
