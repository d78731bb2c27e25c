"""`aulas.dat`, from the database. Each record's first field is unique: edits are merged by it."""

from itertools import groupby

from aulas import inscripcion
from aulas.archivos import tareas
from aulas.models import Alumno, Bloqueo, Docente, Grupo, NombreAnterior, Temporada
from batallas.models import Resultado
from entrenadores.archivos.citas import cita_de
from nucleo.comandos import Datos


def documento() -> Datos:
    docentes = Docente.objects.select_related("entrenador").order_by("pk")
    alumnos = Alumno.objects.select_related("entrenador", "grupo", "matriculado_en").order_by("pk")
    anteriores = NombreAnterior.objects.select_related("entrenador").order_by("entrenador", "pk")
    bloqueos = Bloqueo.objects.select_related("entrenador", "bloqueado")
    return {
        "inscripcion": inscripcion.vigente().value,
        "inscripcion_elegida": inscripcion.elegida() is not None,
        "docentes": [cita_de(docente.entrenador) for docente in docentes],
        "grupos": [
            {
                "nombre": grupo.nombre,
                "codigo": grupo.codigo,
                "docentes": [cita_de(d.entrenador) for d in docentes.filter(grupos=grupo)],
            }
            for grupo in Grupo.objects.order_by("pk")
        ],
        "alumnos": [cita_de(a.entrenador) | _sin_vacios(campos_de(a)) for a in alumnos if a.grupo],
        "sacados": [
            cita_de(a.entrenador) | _sin_vacios(_sacado(a)) for a in alumnos if not a.grupo
        ],
        "nombres_anteriores": [
            {**cita_de(cuenta), "antes": [anterior.usuario for anterior in suyos]}
            for cuenta, suyos in groupby(anteriores, lambda anterior: anterior.entrenador)
        ],
        "bloqueos": [
            {**cita_de(cuenta), "bloquea": [cita_de(bloqueo.bloqueado) for bloqueo in suyos]}
            for cuenta, suyos in groupby(
                bloqueos.order_by("entrenador", "bloqueado"), lambda bloqueo: bloqueo.entrenador
            )
        ],
        "temporadas": [_temporada(t) for t in Temporada.objects.order_by("cierre")],
        "tareas": tareas.exportar(),
        "anuladas": sorted(
            Resultado.objects.filter(anulada=True).values_list("batalla", flat=True)
        ),
    }


def campos_de(alumno: Alumno) -> Datos:
    return {
        "grupo": alumno.grupo and alumno.grupo.nombre,
        "desde": alumno.desde.isoformat(),
        "nombre": alumno.nombre,
        "apellidos": alumno.apellidos,
        "matriculado_en": alumno.matriculado_en.nombre if alumno.matriculado_en else None,
        "matriculado_como": alumno.matriculado_como,
        "tarjeta": alumno.tarjeta,
        "tarjeta_clave": alumno.tarjeta_clave,
        "tarjeta_usada": alumno.tarjeta_usada,
        "silenciado": alumno.silenciado,
        "oculto": alumno.oculto,
        "usuario_pendiente": alumno.usuario_pendiente,
    }


def _sacado(alumno: Alumno) -> Datos:
    return {
        "grupo": alumno.sacado_de and alumno.sacado_de.nombre,
        "silenciado": alumno.silenciado,
        "oculto": alumno.oculto,
        "usuario_pendiente": alumno.usuario_pendiente,
    }


def _sin_vacios(campos: Datos) -> Datos:
    return {campo: valor for campo, valor in campos.items() if valor or campo == "nombre"}


def _temporada(temporada: Temporada) -> Datos:
    return {
        "cierre": temporada.cierre.isoformat(),
        "nombre": temporada.nombre,
        "grupo": temporada.grupo.nombre if temporada.grupo else None,
        "clasificacion": [
            {
                # A deleted account keeps its place, without its name.
                **(cita_de(marca.entrenador) if marca.entrenador else {"usuario": "?"}),
                "variante": marca.variante,
                "puesto": marca.puesto,
                "elo": marca.elo,
                "victorias": marca.victorias,
                "derrotas": marca.derrotas,
            }
            for marca in temporada.marcas.select_related("entrenador")
        ],
        "integrantes": [
            cita_de(uno.entrenador)
            | _sin_vacios(
                {
                    "grupo": uno.grupo and uno.grupo.nombre,
                    "nombre_del_grupo": uno.nombre_del_grupo,
                    "desde": uno.desde and uno.desde.isoformat(),
                    "nombre": uno.nombre,
                    "apellidos": uno.apellidos,
                }
            )
            for uno in temporada.integrantes.select_related("entrenador", "grupo").order_by(
                "entrenador"
            )
        ],
    }
