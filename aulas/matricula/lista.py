"""The students in a class list: finding its header, its columns and its mistakes."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from enum import Enum

from aulas.matricula import tabla
from aulas.matricula.tabla import Fecha, Fila, ListaInvalida
from nucleo.nombres import citar, identificador, limpiar, plegar

MAXIMO_DE_ALUMNOS = 500
MAXIMO_DE_NOMBRE = 100
_FILAS_DE_TITULO = 30


class Columna(Enum):
    COMPLETO = "el nombre completo"
    NOMBRE = "el nombre"
    NOMBRE2 = "el segundo nombre"
    APELLIDO = "los apellidos"
    APELLIDO2 = "el segundo apellido"
    USUARIO = "el usuario"
    CLAVE = "la clave"


# Headers as `_rotulo` leaves them.
_ROTULOS = {
    rotulo: columna
    for columna, rotulos in {
        Columna.COMPLETO: "alumno alumna alumnado estudiante participante student nombre_completo "
        "nombre_apellido apellido_nombre full_name fullname student_name nombre_real",
        Columna.NOMBRE: "nombre name primer_nombre nombre_pila first_name firstname given_name nom",
        Columna.NOMBRE2: "segundo_nombre otro_nombre middle_name",
        Columna.APELLIDO: "apellido primer_apellido apellido_paterno paterno apellido1 apellido_1 "
        "1_apellido 1er_apellido last_name lastname surname family_name cognom",
        Columna.APELLIDO2: "segundo_apellido apellido_materno materno apellido2 apellido_2 "
        "2_apellido 2o_apellido 2do_apellido",
        Columna.USUARIO: "usuario nombre_usuario user username user_name login nick apodo",
        Columna.CLAVE: "clave contrasena contrasenia password pass pin",
    }.items()
    for rotulo in rotulos.split()
}
# Also people's names, so they make a header only beside another.
_AMBIGUOS = {"nick", "pin", "paterno", "materno"}
_RELLENO = {"", "a", "de", "del", "e", "el", "la", "lo", "y"}
_DE_QUIEN = re.compile(r"_(alumno|alumna|estudiante)$")
# What a school's system prints above or below the names.
_TITULO = re.compile(
    r"^(#|```|(lista|curso|grupo|clase|colegio|instituto|ies|asignatura|docente|profesora?|"
    r"tutora?|total|subtotal|alumn[oa]s|generado|exportado|generated|exported)\b)"
    r"|\b(listado|nomina|informe|report)\b|\w:(\s|$)|[0-9]+[-/][0-9]+|^(grado|pagina) [0-9]"
)
_VINETA = re.compile(r"^(?:[0-9]{1,3}\s?[.)º°-]+\s*|[-*•·]\s+)(?=[^\W\d])")
_ORDINAL = re.compile(r"[0-9]+[.)]?")
_ERROR_DE_HOJA = re.compile(r"#(¡.*!|¿.*\?|N/[AD]|[A-Z/0]+[!?])")
_PON_CABECERA = "Pon encima una fila que diga qué es cada una: nombre, apellidos, usuario o clave."


@dataclass(frozen=True)
class Estudiante:
    fila: int
    nombre: str
    usuario: str = ""  # As written. Empty: make one up.
    clave: str = ""
    apellido: str = ""  # Only if the list keeps it apart.
    al_reves: bool = False  # The header says that the surnames come first.


@dataclass
class Lista:
    estudiantes: list[Estudiante] = field(default_factory=list)
    avisos: list[str] = field(default_factory=list)
    problemas: list[str] = field(default_factory=list)


def leer(contenido: bytes) -> Lista:
    """It raises `ListaInvalida` if nothing can be read. A bad row goes to `problemas`."""
    tablas = [filas for filas in tabla.lecturas(contenido) if filas]
    if len(tablas) > 1 and tabla.es_un_libro(contenido):
        tablas = [filas for filas in tablas if _cabecera(filas)] or tablas
        if len(tablas) > 1:
            raise ListaInvalida(
                f"El libro tiene {len(tablas)} hojas con datos. Deja solo la de este grupo, o "
                "copia sus nombres y pégalos."
            )
    lista = Lista()
    if tablas:
        _leer_filas(max(tablas, key=_encaje), lista)
    if len(lista.estudiantes) > MAXIMO_DE_ALUMNOS:
        raise ListaInvalida(
            f"Tiene {len(lista.estudiantes)} alumnos, y caben {MAXIMO_DE_ALUMNOS}. Divídela."
        )
    if not lista.estudiantes and not lista.problemas:
        raise ListaInvalida("No tiene ningún nombre. Escribe un alumno en cada fila.")
    return lista


def al_derecho(nombre: str) -> str:
    """`Ríos, Eva` gives `Eva Ríos`."""
    apellidos, _, pila = nombre.partition(",")
    return f"{pila} {apellidos}".strip()


def _rotulo(celda: str) -> Columna | None:
    """`Nombre(s) del alumno/a` is `nombre`."""
    palabras = (palabra.removesuffix("s") for palabra in identificador(celda[:80]).split("_"))
    rotulo = "_".join(palabra for palabra in palabras if palabra not in _RELLENO)
    hallada = _ROTULOS.get(identificador(celda[:80])) or _ROTULOS.get(rotulo)
    return hallada or _ROTULOS.get(_DE_QUIEN.sub("", rotulo))


def _rotulos(fila: Fila) -> list[tuple[Columna, int]]:
    hallados = [(columna, n) for n, celda in enumerate(fila.celdas) if (columna := _rotulo(celda))]
    if len(hallados) == 1 and identificador(fila.celdas[hallados[0][1]][:80]) in _AMBIGUOS:
        return []
    return hallados


def _cabecera(filas: list[Fila]) -> Fila | None:
    """The row that names most columns. Of two, the later: a title may be just `Alumnos`."""
    primeras = filas[:_FILAS_DE_TITULO]
    mejor = max(primeras, key=lambda fila: len(_rotulos(fila)))
    for siguiente in primeras[primeras.index(mejor) + 1 :]:
        if len(_rotulos(siguiente)) < len(_rotulos(mejor)):
            break
        mejor = siguiente
    return mejor if _rotulos(mejor) else None


def _encaje(filas: list[Fila]) -> tuple[int, bool]:
    """How well a separator fits. A tie goes to the first, and the comma comes late."""
    cabecera = _cabecera(filas)
    partidas = sum(len(fila.celdas) > 1 for fila in filas)
    return len(_rotulos(cabecera)) if cabecera else 0, 2 * partidas > len(filas)


def _leer_filas(filas: list[Fila], lista: Lista) -> None:
    cabecera = _cabecera(filas)
    cuerpo = filas[filas.index(cabecera) + 1 :] if cabecera else filas
    if cabecera:
        _avisar_de_lo_saltado(filas[: filas.index(cabecera)], lista)
        cuerpo = [fila for fila in cuerpo if fila.celdas != cabecera.celdas]
    _avisar_de_lo_saltado([fila for fila in cuerpo if _es_titulo(fila)], lista)
    cuerpo = [fila for fila in cuerpo if not _es_titulo(fila)]
    if cabecera and len(cabecera.celdas) > 1:
        columnas, ancho = _columnas(cabecera), len(cabecera.celdas)
    else:
        sola = _rotulos(cabecera)[0][0] if cabecera else Columna.COMPLETO
        columnas, ancho = {sola: 0}, 1
        cuerpo = _en_una_columna(cuerpo)
    al_reves = cabecera is not None and any(
        columna is Columna.COMPLETO and plegar(cabecera.celdas[n]).strip().startswith("apellido")
        for columna, n in _rotulos(cabecera)
        if columna in columnas
    )
    for fila in cuerpo:
        if ancho > 1 and _solo_numerada(fila, columnas):
            continue
        if problema := _problema(fila, columnas, ancho):
            lista.problemas.append(f"Fila {fila.numero}: {problema}")
        else:
            lista.estudiantes.append(replace(_estudiante(fila, columnas), al_reves=al_reves))


def _es_titulo(fila: Fila) -> bool:
    """Only a row with one cell of words can be: `Grupo A;Eva;Ríos` is a student."""
    textos = [celda for celda in fila.celdas if any(c.isalpha() or c == "`" for c in celda[:200])]
    if len(textos) != 1 or _ERROR_DE_HOJA.fullmatch(textos[0]):
        return False
    return bool(_TITULO.search(plegar(textos[0][:200])))


def _solo_numerada(fila: Fila, columnas: dict[Columna, int]) -> bool:
    """A printed form's spare row: `31;;`."""
    sin_alumno = not any(_celda(fila, puesto).strip() for puesto in columnas.values())
    return sin_alumno and bool(_ORDINAL.fullmatch("".join(fila.celdas).strip()))


def _avisar_de_lo_saltado(filas: list[Fila], lista: Lista) -> None:
    lista.avisos += [
        f"Fila {fila.numero}: {citar(' '.join(fila.celdas))} no se toma por un alumno."
        for fila in filas[:_FILAS_DE_TITULO]
    ]


def _columnas(cabecera: Fila) -> dict[Columna, int]:
    columnas: dict[Columna, int] = {}
    for columna, puesto in _rotulos(cabecera):
        if columnas.setdefault(columna, puesto) != puesto:
            raise ListaInvalida(
                f"Fila {cabecera.numero}: las columnas {columnas[columna] + 1} y {puesto + 1} dan "
                f"las dos {columna.value}. Deja una sola."
            )
    if Columna.COMPLETO in columnas:
        if {Columna.NOMBRE, Columna.APELLIDO} <= columnas.keys():
            del columnas[Columna.COMPLETO]
        else:
            propias = (Columna.COMPLETO, Columna.USUARIO, Columna.CLAVE)
            columnas = {columna: columnas[columna] for columna in propias if columna in columnas}
    return columnas


def _en_una_columna(filas: list[Fila]) -> list[Fila]:
    """With no header to go by, only a name is safe to read: whole, or in two parts."""
    unidas = []
    for fila in filas:
        partes = [celda for celda in fila.celdas if celda.strip()]
        if len(partes) > 1 and _ORDINAL.fullmatch(partes[0].strip()):
            del partes[0]
        if len(partes) > 2 or (len(partes) == 2 and not _son_un_nombre(*partes)):
            raise ListaInvalida(f"Fila {fila.numero}: tiene varias columnas. {_PON_CABECERA}")
        if len(partes) == 2:  # A space after the comma: `Ríos, Eva`, typed with no quotes.
            partes = [("," if partes[1].startswith(" ") else " ").join(partes)]
        unidas.append(Fila(fila.numero, partes))
    return unidas


def _son_un_nombre(uno: str, otro: str) -> bool:
    """Not if the second looks like a user name, a password or an address."""
    if re.search(r"[0-9@_]|\w\.\w", otro):
        return False
    return uno.islower() or not otro.islower()


def _problema(fila: Fila, columnas: dict[Columna, int], ancho: int) -> str:
    if len(fila.celdas) > ancho:
        return (
            "tiene más columnas que la cabecera. Si un nombre lleva una coma, ponlo entre "
            "comillas dobles."
        )
    for columna, puesto in columnas.items():
        celda = _celda(fila, puesto)
        if isinstance(celda, Fecha):
            return f"la hoja convirtió {columna.value} en una fecha. Escríbelo como texto."
        if _ERROR_DE_HOJA.fullmatch(celda):
            return f"una celda tiene el error de fórmula {citar(celda)}. Corrígelo."
        if "\n" in celda.strip():
            return "una celda ocupa varias líneas. Mira si faltan unas comillas por cerrar."
    estudiante = _estudiante(fila, columnas)
    if any(unicodedata.category(letra) == "Cc" for letra in estudiante.clave):
        return "la clave tiene un carácter que no se puede teclear. Escríbela de nuevo."
    nombre = estudiante.nombre
    if not any(letra.isalpha() for letra in nombre):
        return f"{citar(nombre)} no es un nombre." if nombre else "falta el nombre."
    if len(nombre) > MAXIMO_DE_NOMBRE:
        return f"el nombre pasa de {MAXIMO_DE_NOMBRE} caracteres. Pon un alumno en cada fila."
    return ""


def _estudiante(fila: Fila, columnas: dict[Columna, int]) -> Estudiante:
    def texto(*cuales: Columna) -> str:
        celdas = (_celda(fila, columnas[columna]) for columna in cuales if columna in columnas)
        return unicodedata.normalize("NFC", limpiar(" ".join(celdas)))

    apellido, usuario = texto(Columna.APELLIDO, Columna.APELLIDO2), texto(Columna.USUARIO)
    pila = _VINETA.sub("", texto(Columna.COMPLETO, Columna.NOMBRE, Columna.NOMBRE2))
    clave = _celda(fila, columnas[Columna.CLAVE]).strip() if Columna.CLAVE in columnas else ""
    nombre = f"{pila} {apellido}".strip(" ,") or usuario
    return Estudiante(fila.numero, nombre, usuario, clave, apellido if pila else "")


def _celda(fila: Fila, puesto: int) -> str:
    return fila.celdas[puesto] if puesto < len(fila.celdas) else ""
