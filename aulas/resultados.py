"""A row for each student, for the teacher's spreadsheet."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Count, QuerySet

from aulas import hojas, orden, puntos, torneos_del_grupo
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
        if formato == "xlsx":
            return hojas.a_xlsx("Resultados", self.cabecera, self.filas)
        # Without the BOM, Excel takes UTF-8 for Windows-1252.
        return hojas.a_csv(self.cabecera, self.filas).encode("utf-8-sig")


def tabla(grupo: Grupo | None, temporada: Temporada | None = None) -> Tabla:
    """Of the open season, or of a closed one. With no group, every account that is not staff's."""
    cuentas = puntos.cuentas_de(grupo)
    if temporada and temporada.grupo:  # Those who played it, though they have moved on since.
        cuentas = Entrenador.objects.filter(pk__in=temporada.marcas.values("entrenador"))
    elif grupo is None:
        cuentas = cuentas.filter(is_staff=False, docente=None)
    por_cuenta = _de_la_temporada(temporada) if temporada else puntos.de(cuentas)
    alumnos = {
        a.pk: a for a in Alumno.objects.filter(pk__in=cuentas).select_related("grupo", "entrenador")
    }
    logros = _logros(cuentas)
    torneos = {
        torneo.pk: {r.entrenador_id: (r.puesto, r.puntos) for r in consultas.resultados(torneo.pk)}
        for torneo in (torneos_del_grupo.terminados(grupo, temporada) if grupo else ())
    }
    filas, apellidos = [], {a.entrenador.username: a.apellidos for a in alumnos.values()}
    for id, usuario, monedas in cuentas.values_list("pk", "username", "monedas"):
        if id not in por_cuenta:
            continue
        alumno = alumnos.get(id)
        # The real name of one who has moved is their new teachers' to see.
        alumno = alumno if alumno and grupo in (None, alumno.grupo) else None
        suyos = [por_cuenta[id].get(variante, Puntos()) for variante in VARIANTES]
        fila: list[Celda] = [str(alumno.grupo) if alumno else "", alumno.nombre if alumno else ""]
        fila += [usuario, sum(p.victorias for p in suyos), sum(p.derrotas for p in suyos)]
        fila += [cifra for p in suyos for cifra in (p.elo, p.victorias, p.derrotas)]
        fila += [cifra for lugares in torneos.values() for cifra in lugares.get(id, (None, None))]
        if temporada is None:
            fila += [monedas, *(logros[id, juego] for juego in _JUEGOS.values())]
        filas.append(fila)
    filas.sort(key=lambda fila: _lugar(fila, apellidos))
    cabecera = ["grupo", "nombre", "usuario", "victorias", "derrotas"]
    cabecera += [f"{que}_{v}" for v in VARIANTES for que in ("elo", "victorias", "derrotas")]
    cabecera += [f"torneo_{id}_{que}" for id in torneos for que in ("puesto", "puntos")]
    return Tabla(cabecera + ([] if temporada else ["monedas", *_JUEGOS]), filas)


def _lugar(fila: list[Celda], apellidos: dict[str, str]) -> tuple[object, ...]:
    grupo, nombre, usuario = map(str, fila[:3])
    real = orden.por_apellidos(nombre, apellidos.get(usuario, "") if nombre else "")
    return not grupo, orden.alfabetico(grupo), real, usuario


def _de_la_temporada(temporada: Temporada) -> dict[int, dict[str, Puntos]]:
    por_cuenta: dict[int, dict[str, Puntos]] = defaultdict(dict)
    for m in temporada.marcas.all():
        por_cuenta[m.entrenador_id or 0][m.variante] = Puntos(m.elo, m.victorias, m.derrotas)
    return por_cuenta


def _logros(cuentas: QuerySet[Entrenador]) -> Counter[tuple[int, str]]:
    suyos = Logro.objects.filter(entrenador__in=cuentas).values_list("entrenador_id", "juego")
    return Counter({(id, juego): cuantos for id, juego, cuantos in suyos.annotate(Count("pk"))})
