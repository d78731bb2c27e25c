"""A row for each student, for the teacher's spreadsheet."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, QuerySet

from aulas import hojas, orden, puntos, temporadas, torneos_del_grupo
from aulas.hojas import Celda
from aulas.models import Alumno, Grupo, Temporada
from aulas.puntos import Puntos
from batallas.variantes import VARIANTES
from entrenadores.models import Entrenador, Logro
from torneos import consultas

FORMATOS = ("csv", "xlsx")
_JUEGOS = {"laberintos": "laberintos", "duelos": "duelos"}  # Each column's `Logro.juego`.


@dataclass(frozen=True)
class Tabla:
    cabecera: list[str]
    filas: list[list[Celda]]

    def como(self, formato: str) -> bytes:
        return hojas.como(formato, "Resultados", self.cabecera, self.filas)


def tabla(grupo: Grupo | None, temporada: Temporada | None = None) -> Tabla:
    """Of the open season, or of a closed one. With no group, every account that is not staff's."""
    cuentas = puntos.cuentas_de(grupo)
    nombres: Iterable[tuple[int, str, str, str]]
    if temporada:
        suyos = temporadas.integrantes(temporada, grupo)
        cuentas = Entrenador.objects.filter(pk__in=suyos.values("entrenador"))
        nombres = suyos.values_list("entrenador", "nombre_del_grupo", "nombre", "apellidos")
    else:
        alumnos = Alumno.objects.filter(pk__in=cuentas).exclude(grupo=None)
        nombres = alumnos.values_list("pk", "grupo__nombre", "nombre", "apellidos")
    if grupo is None:
        cuentas = cuentas.filter(is_staff=False, docente=None)
    nombres_de = {id: resto for id, *resto in nombres}
    por_cuenta = _de_la_temporada(temporada) if temporada else puntos.de(cuentas)
    logros = _logros(cuentas)
    torneos = {
        id: {r.entrenador_id: (r.puesto, r.puntos) for r in consultas.resultados(id)}
        for id in (torneos_del_grupo.terminados(grupo, temporada, cuentas) if grupo else ())
    }
    filas = {}
    for id, usuario, monedas in cuentas.values_list("pk", "username", "monedas"):
        su_grupo, nombre, apellidos = nombres_de.get(id, ("", "", ""))
        cifras = [por_cuenta.get(id, {}).get(variante, Puntos()) for variante in VARIANTES]
        fila: list[Celda] = [su_grupo, nombre, usuario]
        fila += [sum(p.victorias for p in cifras), sum(p.derrotas for p in cifras)]
        fila += [cifra for p in cifras for cifra in (p.elo, p.victorias, p.derrotas)]
        fila += [cifra for lugares in torneos.values() for cifra in lugares.get(id, (None, None))]
        if temporada is None:
            fila += [monedas, *(logros[id, juego] for juego in _JUEGOS.values())]
        real = orden.por_apellidos(nombre, apellidos)
        filas[not su_grupo, orden.alfabetico(su_grupo), real, usuario] = fila
    cabecera = ["grupo", "nombre", "usuario", "victorias", "derrotas"]
    cabecera += [f"{que}_{v}" for v in VARIANTES for que in ("elo", "victorias", "derrotas")]
    cabecera += [f"torneo_{id}_{que}" for id in torneos for que in ("puesto", "puntos")]
    cabecera += [] if temporada else ["monedas", *_JUEGOS]
    return Tabla(cabecera, [filas[lugar] for lugar in sorted(filas)])


def _de_la_temporada(temporada: Temporada) -> dict[int, dict[str, Puntos]]:
    por_cuenta: dict[int, dict[str, Puntos]] = defaultdict(dict)
    for m in temporada.marcas.all():
        por_cuenta[m.entrenador_id or 0][m.variante] = Puntos(m.elo, m.victorias, m.derrotas)
    return por_cuenta


def _logros(cuentas: QuerySet[Entrenador]) -> Counter[tuple[int, str]]:
    suyos = Logro.objects.filter(entrenador__in=cuentas).values_list("entrenador_id", "juego")
    return Counter({(id, juego): cuantos for id, juego, cuantos in suyos.annotate(Count("pk"))})
