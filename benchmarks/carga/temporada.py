"""A teacher closes the season of a huge group from its page, for `benchmarks.vecino`."""

import time
from urllib.parse import urlencode

from benchmarks.carga import estorbos
from benchmarks.carga.estorbos import PROFE, Blanco

ALUMNOS = 5000
GRUPO = 1000  # Its id.


def preparar() -> None:
    """Inside `manage.py shell`, after every other group is made."""
    from aulas.models import Alumno, Grupo
    from batallas.models import Puntuacion
    from entrenadores.models import Entrenador
    from nucleo.bd import sql

    with sql.transaccion():
        grupo = Grupo.objects.create(pk=GRUPO, nombre="Todos", plegado="todos", codigo="TODOS")
        cuentas = Entrenador.objects.bulk_create(
            Entrenador(username=f"a{n}", password="!", monedas=0) for n in range(ALUMNOS)
        )
        Alumno.objects.bulk_create(Alumno(entrenador=c, grupo=grupo, nombre="Ana") for c in cuentas)
        Puntuacion.objects.bulk_create(
            Puntuacion(entrenador=cuenta, variante=variante, elo=900 + n % 200, victorias=n % 9)
            for n, cuenta in enumerate(cuentas)
            for variante in ("clasica", "espejo")
        )


def cerrar(blanco: Blanco, hasta: float) -> str:
    url, inicio = blanco.urls[0], time.monotonic()
    sesion = estorbos.abrir_sesion(url, "/aulas/entrar/", usuario=f"j{PROFE}", clave="1234")
    formulario = urlencode({"nombre": "Curso"}).encode()
    ruta = f"/aulas/{GRUPO}/curso/cerrar-temporada"
    estorbos.pedir(url, "POST", ruta, formulario, estorbos.FORMULARIO | sesion)
    hecho = f"after {time.monotonic() - inicio:.1f} s"
    estorbos.nada(blanco, hasta)
    if estorbos.pedir(url, "GET", f"/aulas/{GRUPO}/temporadas/1/", None, sesion).status != 200:
        return estorbos.Incompleto(f"Not closed {hecho}")
    return f"Closed {hecho}"
