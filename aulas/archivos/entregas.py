"""`entregas.dat`: each bot task's secret deals, and its hand-ins with their marks.

A league can be played again, and is in the database and its backups alone.
"""

import base64
import re
import zlib
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, model_validator

from aulas.bots import calificacion, codigo, encargos
from aulas.models import ARCHIVO_DE_ENTREGAS, Alumno, Encargo, Entrega
from batallas.bots import DIFICULTADES
from entrenadores.archivos.citas import Cita, Cuentas, cita_de
from nucleo import archivos
from nucleo.archivos import Archivo, Booleano, Entero, Esquema, Informe, Origen, Texto, entre
from nucleo.archivos.esquema import Fecha
from nucleo.archivos.formas import desenvolver
from taller.balance import Balance
from taller.fuente import Bot

_ANTES_DE_UNA = re.compile(r'(?="sena"\s*:)')
_SENA = re.compile(r'"sena"\s*:\s*"(\w+)"')
_IDENTIDAD = re.compile(r'"identidad"\s*:\s*"(\w+)"')
_PERSONALES = "usuario|autor|principal|ilegible|archivo|texto|base64|motivo|codigo"
_TEXTOS = re.compile(rf'("(?:{_PERSONALES})"\s*:\s*)"(?:[^"\\\n]|\\.)*+"?')


def _catalogo(guardado: str) -> str:
    try:
        encargos.leer_catalogo(guardado)
    except (ValueError, LookupError, TypeError, zlib.error):
        raise ValueError("está dañado. Déjalo como lo escribió el servidor") from None
    return guardado


def _nota(crudo: Any) -> Any:
    try:
        balance = Balance.leer(crudo)
        if set(balance.rivales) == set(DIFICULTADES) and all(
            0 <= saldo.victorias <= saldo.partidas > 0 for saldo in balance.rivales.values()
        ):
            return balance.datos()
    except ValidationError:
        pass
    raise ValueError("está dañada. Bórrala, y se calificará de nuevo")


class _Encargo(Esquema):
    tarea: Texto
    semilla: Entero
    partidas: Annotated[Entero, entre(2, 10_000)]
    catalogo: Annotated[Texto, AfterValidator(_catalogo)]


class _Archivo(Esquema):
    archivo: Texto
    texto: Texto = ""
    base64: Texto = ""

    @model_validator(mode="after")
    def _se_lee(self) -> Self:
        try:
            self.contenido()
        except ValueError:
            raise ValueError("su base64 está dañado") from None
        return self

    def contenido(self) -> bytes:
        return base64.b64decode(self.base64) or self.texto.encode()


class _Entrega(Esquema):
    sena: Annotated[Texto, Field(min_length=1, max_length=20)]
    tarea: Texto
    alumno: Cita | None = None
    via: Literal["a_tiempo", "subida", "tarde"]
    fecha: Fecha
    aceptada: Booleano = False
    autor: Texto = ""
    importa: Booleano = False
    principal: Texto
    ilegible: Texto = ""
    archivos: list[_Archivo] = []
    huella: Annotated[Texto, Field(max_length=64)] = ""
    nota: Annotated[Any, BeforeValidator(_nota)] = None

    @model_validator(mode="after")
    def _es_un_bot(self) -> Self:
        if not self.ilegible and self.principal not in (uno.archivo for uno in self.archivos):
            raise ValueError("su archivo principal no está entre sus archivos")
        return self

    def codigo(self) -> codigo.Codigo:
        suyos = {uno.archivo: uno.contenido() for uno in self.archivos}
        return codigo.de(Bot("", self.principal, suyos, ilegible=self.ilegible))


_Leido = tuple[list[_Encargo], list[_Entrega]]


@archivos.registrar
class ArchivoDeEntregas(Archivo[_Leido]):
    nombre = ARCHIVO_DE_ENTREGAS
    orden = 95  # It mentions accounts and tasks.
    senas = frozenset({"encargos", "entregas"})
    de_serie = False
    privado = True

    def exportar(self) -> bytes:
        todos = Encargo.objects.order_by("pk")
        campos = ("tarea__clave", "semilla", "partidas", "catalogo")
        claves = dict(todos.values_list("pk", "tarea__clave"))
        todas = Entrega.objects.select_related("entrenador").order_by("encargo", "pk")
        documento = {
            "formato": self.formato,
            "encargos": [
                dict(zip(_Encargo.model_fields, fila, strict=True))
                for fila in todos.values_list(*campos)
            ],
            "entregas": [_escribir(entrega, claves[entrega.encargo_id]) for entrega in todas],
        }
        return archivos.volcar(documento)

    def leer(self, documento: Any, informe: Informe) -> _Leido:
        documento = desenvolver(documento)
        unos, otras = (archivos.buscar(documento, nombre) for nombre in ("encargos", "entregas"))
        if unos is None and otras is None:
            informe.problema("", "Falta la lista de entregas, fuera de toda otra.")
        unos = archivos.registros(unos or [], "tarea", informe)
        otras = archivos.registros(otras or [], "sena", informe)
        return (
            archivos.validos(_Encargo, unos, "encargo", "tarea", informe),
            archivos.validos(_Entrega, otras, "entrega", "sena", informe),
        )

    def aplicar(self, leido: _Leido, informe: Informe) -> None:
        todos = {e.tarea.clave: e for e in Encargo.objects.select_related("tarea")}
        # The tasks whose marks in the file were played on the deals that this server has.
        iguales = {e.tarea for e in leido[0] if _guardar_encargo(todos.get(e.tarea), e, informe)}
        cuentas = Cuentas()
        for escrita in leido[1]:
            donde, id = f"entrega {escrita.sena}", None
            if escrita.tarea not in todos:
                informe.omitir(donde, _SIN_TAREA, conservar=informe.origen is Origen.RECONSTRUCCION)
            elif not escrita.alumno or (id := cuentas.resolver(escrita.alumno, donde, informe)):
                nueva = Entrega(encargo=todos[escrita.tarea], entrenador_id=id)
                _guardar_entrega(nueva, escrita, escrita.tarea in iguales, informe)

    def depurar(self, copia: str) -> str:
        sacados = set(Alumno.objects.filter(grupo=None).values_list("entrenador__identidad"))
        vivas = set(Entrega.objects.values_list("sena", flat=True))

        def borrada(entrega: str) -> bool:
            sena, identidad = _SENA.match(entrega), _IDENTIDAD.search(entrega)
            if sena is None or sena[1] in vivas:
                return False
            return identidad is None or (identidad[1],) in sacados

        trozos = _ANTES_DE_UNA.split(copia)
        return "".join(_TEXTOS.sub(r'\1""', t) if borrada(t) else t for t in trozos)


_SIN_TAREA = "se omite, porque su tarea no está en este servidor. Importa antes su aulas.dat."


def _escribir(entrega: Entrega, tarea: str) -> dict[str, Any]:
    opcionales = {
        "alumno": entrega.entrenador and cita_de(entrega.entrenador),
        "aceptada": entrega.aceptada,
        "autor": entrega.autor,
        "importa": entrega.importa,
        "ilegible": entrega.codigo["ilegible"],
        "huella": entrega.huella,
        "nota": entrega.calificada and Balance.leer(entrega.balance).datos(),
    }
    return {
        "sena": entrega.sena,  # First, since `depurar` splits a file at it.
        "tarea": tarea,
        "via": entrega.via,
        "fecha": entrega.fecha.isoformat(),
        **{campo: valor for campo, valor in opcionales.items() if valor},
        "principal": entrega.codigo["principal"],
        "archivos": [dict(sorted(uno.items())) for uno in entrega.codigo["archivos"]],
    }


def _guardar_encargo(encargo: Encargo | None, escrito: _Encargo, informe: Informe) -> bool:
    donde, campos = f"encargo {escrito.tarea}", escrito.model_dump(exclude={"tarea"})
    if encargo is None:
        informe.omitir(donde, _SIN_TAREA)
    elif all(getattr(encargo, campo) == valor for campo, valor in campos.items()):
        informe.igual()
        return True
    elif encargo.entregas.exists():
        informe.omitir(donde, "sus repartos no se cambian, porque ya tiene entregas.")
    else:
        Encargo.objects.filter(pk=encargo.pk).update(**campos)
        informe.cambio(donde)
        return True
    return False


def _guardar_entrega(nueva: Entrega, escrita: _Entrega, con_nota: bool, informe: Informe) -> None:
    """Only a later hand-in replaces one. No report quotes code or names: reports are logged."""
    donde, id = f"entrega {escrita.sena}", nueva.entrenador_id
    misma_via = nueva.encargo.entregas.filter(entrenador=id, via=escrita.via)
    actual = Entrega.objects.filter(sena=escrita.sena).first() or (id and misma_via.first())
    if actual and actual.fecha >= escrita.fecha:
        if actual.codigo == escrita.codigo():
            informe.igual()
        else:
            informe.omitir(donde, "se omite, porque solo la cambia otra de fecha posterior.")
        return
    if Alumno.objects.filter(pk=id or 0, grupo=None).exists():
        informe.omitir(donde, "se omite, porque su alumno fue sacado del grupo.")
        return
    if not actual and informe.origen is Origen.EDICION:
        informe.omitir(donde, "se omite, porque ya no existe. Para traerla, usa importar.")
        return
    entrega = actual or nueva
    if not actual:
        entrega.sena, entrega.via, entrega.aceptada = escrita.sena, escrita.via, escrita.aceptada
    entrega.fecha, entrega.autor, entrega.importa = escrita.fecha, escrita.autor, escrita.importa
    entrega.codigo = escrita.codigo()
    if con_nota and escrita.nota and informe.origen is not Origen.EDICION:
        entrega.balance, entrega.calificada, entrega.huella = escrita.nota, True, escrita.huella
        entrega.save()
    else:
        calificacion.empezar(entrega)
    (informe.cambio if actual else informe.alta)(donde)
