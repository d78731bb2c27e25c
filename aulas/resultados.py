"""A row for each student, for the teacher's spreadsheet."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Count, QuerySet
from django.utils import timezone

from academia.problemas.temario import TEMAS
from aulas import hojas, orden, progreso, puntos, temporadas, torneos_del_grupo
from aulas.bots import hoja
from aulas.hojas import Celda
from aulas.models import Alumno, Grupo, Tarea, Temporada
from aulas.progreso import Clase, Cuenta, Periodo, Progreso
from aulas.puntos import Puntos
from aulas.tareas import cuadro, cumplimiento
from batallas.bots import DIFICULTADES
from batallas.variantes import VARIANTES
from entrenadores.models import Entrenador, Logro
from nucleo.nombres import identificador
from torneos import consultas

FORMATOS = ("csv", "xlsx")
_JUEGOS = {"laberintos": "laberintos", "duelos": "duelos"}  # Each column's `Logro.juego`.
_TOTALES = {
    "hecha": "tareas_a_tiempo",
    "tarde": "tareas_tarde",
    "vencida": "tareas_vencidas",
    "pendiente": "tareas_pendientes",
}


@dataclass(frozen=True)
class Tabla:
    cabecera: list[str]
    filas: list[list[Celda]]

    def como(self, formato: str) -> bytes:
        return hojas.como(formato, "Resultados", self.cabecera, self.filas)


def tabla(
    grupo: Grupo | None, temporada: Temporada | None = None, periodo: Periodo | None = None
) -> Tabla:
    """Of the open season, or of a closed one. With no group, every account that is not staff's.

    Progress and homework are of `periodo`, or else of that season's dates. A closed season shows
    no later progress: its students may be another teacher's by now.
    """
    cuentas = puntos.cuentas_de(grupo)
    nombres: Iterable[tuple[int, str, str, str]]
    if temporada:
        suyos = temporadas.integrantes(temporada, grupo)
        cuentas = Entrenador.objects.filter(pk__in=suyos.values("entrenador"))
        nombres = suyos.values_list("entrenador", "nombre_del_grupo", "nombre", "apellidos")
        alumnos = [
            Alumno(pk=uno.entrenador_id, grupo_id=uno.grupo_id, desde=uno.desde or temporada.cierre)
            for uno in suyos
        ]
    else:
        de_hoy = Alumno.objects.filter(pk__in=cuentas).exclude(grupo=None)
        nombres = de_hoy.values_list("pk", "grupo__nombre", "nombre", "apellidos")
        alumnos = list(de_hoy)
    if grupo is None:
        cuentas = cuentas.filter(is_staff=False, docente=None)
    nombres_de = {id: resto for id, *resto in nombres}
    por_cuenta = _de_la_temporada(temporada) if temporada else puntos.de(cuentas)
    logros = _logros(cuentas)
    torneos = {
        id: {r.entrenador_id: (r.puesto, r.puntos) for r in consultas.resultados(id)}
        for id in (torneos_del_grupo.terminados(grupo, temporada, cuentas) if grupo else ())
    }
    periodo = periodo or _fechas_de(grupo, temporada)
    if cierre := temporada.cierre if temporada else None:
        periodo = Periodo(periodo.inicio, min(periodo.fin or cierre, cierre))
    progresos = progreso.de(cuentas, periodo)
    de_tareas, tareas = _tareas(grupo, alumnos, periodo, cierre)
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
        fila += [*_de_progreso(progresos[id]).values(), *(tareas[id].get(c) for c in de_tareas)]
        real = orden.por_apellidos(nombre, apellidos)
        filas[not su_grupo, orden.alfabetico(su_grupo), real, usuario] = fila
    cabecera = ["grupo", "nombre", "usuario", "victorias", "derrotas"]
    cabecera += [f"{que}_{v}" for v in VARIANTES for que in ("elo", "victorias", "derrotas")]
    cabecera += [f"torneo_{id}_{que}" for id in torneos for que in ("puesto", "puntos")]
    cabecera += [] if temporada else ["monedas", *_JUEGOS]
    cabecera += [*_de_progreso(Progreso()), *de_tareas]
    return Tabla(cabecera, [filas[lugar] for lugar in sorted(filas)])


def _fechas_de(grupo: Grupo | None, temporada: Temporada | None) -> Periodo:
    fin = temporada.cierre if temporada else None
    anteriores = temporadas.de(grupo).filter(Periodo(fin=fin).filtro(hasta="cierre"))
    return Periodo(anteriores.values_list("cierre", flat=True).first(), fin)


def _de_progreso(suyo: Progreso) -> dict[str, Celda]:
    ultima = suyo.ultima_visita
    visita = f"{timezone.localtime(ultima):%Y-%m-%d %H:%M}" if ultima else None
    celdas: dict[str, Celda] = {"ultima_visita": visita, "actividad": "sí" if suyo.activo else "no"}

    def poner(que: str, logrados: str, intentados: str, cuenta: Cuenta) -> None:
        celdas.update(zip((f"{que}_{logrados}", f"{que}_{intentados}"), cuenta, strict=True))

    poner("batallas", "ganadas", "jugadas", suyo.batallas)
    for bot in DIFICULTADES:
        poner(f"practicas_{bot}", "ganadas", "jugadas", suyo.practicas.get(bot, Cuenta()))
    poner("problemas", "resueltos", "intentados", suyo.de(Clase.PROBLEMA))
    for tema in TEMAS:
        poner(f"problemas_{tema}", "resueltos", "intentados", suyo.temas.get(tema, Cuenta()))
    celdas["lecciones"] = suyo.de(Clase.LECCION).logrados
    celdas |= {"rutas": suyo.de(Clase.RUTA).intentados, "ruta_mejor_etapa": suyo.mejor_ruta}
    poner("laberintos", "escapados", "intentados", suyo.de(Clase.LABERINTO))
    poner("duelos", "ganados", "intentados", suyo.de(Clase.DUELO))
    poner("taller", "superados", "intentados", suyo.de(Clase.TALLER))
    return celdas


def _tareas(
    grupo: Grupo | None, alumnos: list[Alumno], periodo: Periodo, cierre: datetime | None
) -> tuple[list[str], dict[int, dict[str, Celda]]]:
    """The columns, and each trainer's cells. The totals count what they did in any group."""
    hechas = Logro.objects.filter(entrenador__in=[a.pk for a in alumnos], juego=cumplimiento.HECHAS)
    suyas = Tarea.objects.filter(grupo=grupo) if grupo else Tarea.objects.all()
    suyas |= Tarea.objects.filter(clave__in=hechas.values("clave"))
    tareas = {t.pk: t for t in suyas.filter(periodo.filtro(desde="vence", hasta="puesta"))}
    columnas = {
        id: (f"tarea_{id}_{identificador(tarea.titulo)}".rstrip("_"), f"avance_tarea_{id}")
        for id, tarea in tareas.items()
        if grupo and tarea.grupo_id == grupo.pk
    }
    celdas: dict[int, dict[str, Any]] = defaultdict(lambda: dict.fromkeys(_TOTALES.values(), 0))
    for (tarea, id), casilla in cuadro.casillas(list(tareas.values()), alumnos, cierre).items():
        celdas[id][_TOTALES[casilla.estado]] += 1
        celdas[id].update(zip(columnas.get(tarea, ()), casilla[:2], strict=False))
    cabecera = [*_TOTALES.values(), *(columna for par in columnas.values() for columna in par)]
    for columna, notas in hoja.columnas(columnas).items():
        cabecera.append(columna)
        for id, nota in notas.items():
            celdas[id][columna] = nota
    return cabecera, celdas


def _de_la_temporada(temporada: Temporada) -> dict[int, dict[str, Puntos]]:
    por_cuenta: dict[int, dict[str, Puntos]] = defaultdict(dict)
    for m in temporada.marcas.all():
        por_cuenta[m.entrenador_id or 0][m.variante] = Puntos(m.elo, m.victorias, m.derrotas)
    return por_cuenta


def _logros(cuentas: QuerySet[Entrenador]) -> Counter[tuple[int, str]]:
    suyos = Logro.objects.filter(entrenador__in=cuentas).values_list("entrenador_id", "juego")
    return Counter({(id, juego): cuantos for id, juego, cuantos in suyos.annotate(Count("pk"))})
