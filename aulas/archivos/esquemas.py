"""The records of `aulas.dat`."""

from dataclasses import dataclass
from typing import Annotated, Any, Self, TypeVar

from pydantic import BeforeValidator, Field

from aulas.archivos.tareas import TareaEscrita
from aulas.models import LARGO_DE_GRUPO, LARGO_DE_NOMBRE, Inscripcion
from entrenadores.archivos.citas import Cita
from nucleo import archivos
from nucleo.archivos import Booleano, Entero, Esquema, Informe, Nombre, Texto, entre
from nucleo.archivos.esquema import Fecha, mostrar, opcion, texto
from nucleo.archivos.formas import desenvolver
from nucleo.nombres import MAXIMO_DE_ROTULO, plegar
from nucleo.texto import renglon

E = TypeVar("E", bound=Esquema)


def _codigo(valor: Any) -> str:
    codigo = texto(valor).strip().upper()
    if not (codigo.isascii() and codigo.isalnum() and 6 <= len(codigo) <= 12):
        raise ValueError(f"debe tener de 6 a 12 letras o cifras, no {mostrar(valor)}")
    return codigo


_LINEA = BeforeValidator(lambda valor: renglon(texto(valor)))
Titulo = Annotated[str, Field(min_length=1, max_length=LARGO_DE_GRUPO), _LINEA]
NombreReal = Annotated[str, Field(max_length=LARGO_DE_NOMBRE), _LINEA]
Usuario = Annotated[str, Field(max_length=24), BeforeValidator(lambda v: plegar(texto(v)))]
Rotulo = Annotated[str, Field(max_length=MAXIMO_DE_ROTULO), _LINEA]
Cuenta = Annotated[Entero, entre(0, 2**31 - 1)]
Modo = Annotated[str, BeforeValidator(lambda valor: opcion(valor, Inscripcion.Modo.values))]


class GrupoEscrito(Esquema):
    nombre: Titulo
    codigo: Annotated[str, BeforeValidator(_codigo)] | None = None
    docentes: list[Cita] = []


class SacadoEscrito(Cita):
    grupo: Titulo | None = None
    silenciado: Booleano = False
    oculto: Rotulo = ""
    usuario_pendiente: Rotulo = ""


class AlumnoEscrito(Cita):
    grupo: Titulo
    desde: Fecha | None = None  # Formats 1 and 2 have none.
    nombre: NombreReal = ""
    apellidos: NombreReal = ""
    matriculado_en: Titulo | None = None
    matriculado_como: NombreReal = ""
    tarjeta: Annotated[Texto, Field(max_length=64)] = ""
    tarjeta_clave: Annotated[Texto, Field(max_length=64)] = ""
    tarjeta_usada: Booleano = False
    silenciado: Booleano = False
    oculto: Rotulo = ""
    usuario_pendiente: Rotulo = ""


class NombresEscritos(Cita):
    antes: list[Usuario]


class BloqueosEscritos(Cita):
    bloquea: list[Cita]


class MarcaEscrita(Cita):
    variante: Annotated[Nombre, Field(max_length=20)]
    puesto: Cuenta
    elo: Annotated[Entero, entre(-(2**31), 2**31 - 1)]
    victorias: Cuenta
    derrotas: Cuenta


class IntegranteEscrito(Cita):
    grupo: Titulo | None = None
    nombre_del_grupo: Titulo | None = None
    desde: Fecha | None = None
    nombre: NombreReal = ""
    apellidos: NombreReal = ""


class TemporadaEscrita(Esquema):
    cierre: Fecha
    nombre: Titulo
    grupo: Titulo | None = None
    clasificacion: list[MarcaEscrita] = []
    integrantes: list[IntegranteEscrito] | None = None  # Format 1 has none.


class Ajustes(Esquema):
    inscripcion: Modo | None = None
    inscripcion_elegida: Booleano = False
    anuladas: list[Entero] = []


@dataclass(frozen=True)
class Documento:
    ajustes: Ajustes
    docentes: list[Cita]
    grupos: list[GrupoEscrito]
    alumnos: list[AlumnoEscrito]
    sacados: list[SacadoEscrito]
    nombres_anteriores: list[NombresEscritos]
    bloqueos: list[BloqueosEscritos]
    temporadas: list[TemporadaEscrita]
    tareas: list[TareaEscrita]

    @classmethod
    def de(cls, documento: Any, informe: Informe) -> Self:
        documento = desenvolver(documento)

        def seccion(nombre: str, esquema: type[E], que: str, campo: str = "usuario") -> list[E]:
            crudos = archivos.registros(archivos.buscar(documento, nombre) or [], campo, informe)
            return archivos.validos(
                esquema, crudos, que, campo, informe, lambda uno: plegar(str(getattr(uno, campo)))
            )

        sueltos = {c: v for c in Ajustes.model_fields if (v := archivos.buscar(documento, c))}
        return cls(
            Ajustes.validar(sueltos, "", informe) or Ajustes(),
            seccion("docentes", Cita, "docente"),
            seccion("grupos", GrupoEscrito, "grupo", "nombre"),
            seccion("alumnos", AlumnoEscrito, "alumno"),
            seccion("sacados", SacadoEscrito, "sacado"),
            seccion("nombres_anteriores", NombresEscritos, "nombres de"),
            seccion("bloqueos", BloqueosEscritos, "bloqueos de"),
            seccion("temporadas", TemporadaEscrita, "temporada", "cierre"),
            seccion("tareas", TareaEscrita, "tarea", "clave"),
        )
