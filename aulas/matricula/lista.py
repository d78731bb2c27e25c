"""The students in a class list: our guess, with a teacher's corrections."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from aulas import orden
from aulas.matricula import cabecera, descartes, rotulos, tabla
from aulas.matricula.columnas import Columnas, Papel, Reparto
from aulas.matricula.rotulos import DE_NOMBRE, Clase
from aulas.matricula.tabla import FECHA, Fila, Hoja, ListaInvalida, letra
from nucleo.nombres import citar, enumerar, limpiar, plegar
from nucleo.texto import renglon as en_una_linea
from nucleo.web import aparte

MAXIMO_DE_ALUMNOS = 500
MAXIMO_DE_NOMBRE = 100
_MAXIMO_DE_PERSONAS = (
    2 * MAXIMO_DE_ALUMNOS
)  # Past it, a sheet is refused before its rows are judged.
# What a file holds decides whether it is refused. Time is only a last resort, far past any list's.
_TOPES = aparte.Topes(segundos=10, memoria=100 * 1024 * 1024)
# So few bytes are read sooner than a process starts.
_POCO = 8 * 1024
_FILAS_DE_MUESTRA = 60
_SIN_NOMBRES = "No tiene ningún nombre de alumno. Escribe uno en cada fila."
_VINETA = re.compile(r"^(?:[0-9]{1,3}(?:\s?[.)º°–-]+\s*|\s+)|[-*•·]\s+)(?=[^\W\d]\S)")
_CORREO = re.compile(r"[,;]?\s+[<(]?[^\s@]+@[^\s@]+$")
_EN_BLANCO = re.compile(r"[-.]+|NULL|N/[AD]|XXX+")  # What systems write for a missing surname.
_MASCARA = re.compile(r"[*•●]+")
_NEXOS = {"de", "del", "la", "las", "los", "y"}
_PARTICULAS = _NEXOS | {"d", "da", "di", "dos", "el", "san", "van", "von"}
# What MacRoman, CP850 and UTF-8 make of Spanish letters when they are read as Windows-1252.
_MAL_CODIFICADO = re.compile(
    r"[A-Za-z][‡ƒ„‚¡¢£¤¥µ]|[‡ƒ„‚¢£¤¥][A-Za-z]|[a-z][ŽŸ]|[a-z][–—](?![A-Z])|œ(?![ui])[a-z]"
    r"|[ÃÂ][\x80-\xbf‘’“”…‰š]|(?:^|, ?)[çêîò][a-z]+ [A-Z]|(?:rc|ar|od|of|uc|r)’(?:a|guez|o)s?\b"
    r"|µ[a-z]{3}|[a-z]\xa0(?:n|s|ndez|nchez|lez|zquez|rez|a)\b"
)
_LETRA_PERDIDA = re.compile(r"\ufffd|[^\W\d]\?[^\W\d]")


@dataclass(frozen=True)
class Correcciones:
    """What a teacher has said, on the page or in flags. All the rest is guessed."""

    hoja: int | str | None = None  # Its place, from 0, or its name or number as people give it.
    # A column is its place, from 0, or its header or letter.
    columnas: Mapping[Papel, Sequence[int | str]] = field(default_factory=dict)
    al_reves: bool | None = None
    filas: Mapping[int, bool] = field(default_factory=dict)  # Whether each is a student.
    nombres: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Renglon:
    """A row of the sheet, other than its header."""

    fila: Fila
    nombre: str
    apellidos: str  # The part of `nombre` that is surnames, if that is known.
    escrito: str  # The name as the list has it, before any correction.
    usuario: str  # As written. Empty: make one up.
    clave: str
    entra: bool
    decidido: bool  # The teacher, not the guess, set `entra`.
    motivo: str = ""  # Why it is left out, or what the doubt is.
    duda: bool = False
    problema: str = ""  # Why it cannot be enrolled as it is.

    @property
    def texto(self) -> str:
        """Enough to find the row by."""
        return self.nombre or limpiar(" ".join(celda[:60] for celda in self.fila.llenas[:4]))


@dataclass(frozen=True)
class Lista:
    hoja: int
    columnas: Columnas
    reparto: Reparto
    renglones: list[Renglon]
    duda_de_hoja: str = ""
    avisos: tuple[str, ...] = ()
    cortada: bool = False  # It has far too many people, and only its first rows were read.

    @property
    def alumnos(self) -> list[Renglon]:
        return [renglon for renglon in self.renglones if renglon.entra]

    @property
    def sin_usar(self) -> dict[int, str]:
        """Why each column that seems to hold names or passwords is left out."""
        libres = (n for n in range(self.columnas.ancho) if not self.reparto.papel(n))
        return {puesto: motivo for puesto in libres if (motivo := self.columnas.motivo(puesto))}

    @property
    def no_cabe(self) -> bool:
        return self.cortada or len(self.alumnos) > MAXIMO_DE_ALUMNOS

    @property
    def problema(self) -> str:
        if self.no_cabe:
            cuantos = f"más de {_MAXIMO_DE_PERSONAS}" if self.cortada else len(self.alumnos)
            return f"Tiene {cuantos} alumnos, y caben {MAXIMO_DE_ALUMNOS}. Divídela."
        return "" if self.alumnos else _SIN_NOMBRES


def abrir(contenido: bytes) -> list[Hoja]:
    """The sheets that hold something. It raises `ListaInvalida` for a file that cannot be read."""
    if tabla.es_un_libro(contenido):
        hojas = _con_topes("aulas.matricula.libro:hojas", contenido)
    elif len(contenido) > _POCO:
        hojas = _con_topes(f"{__name__}:_del_texto", contenido)
    else:
        hojas = _del_texto(contenido)
    if not (llenas := [hoja for hoja in hojas if hoja.filas]):
        raise ListaInvalida(_SIN_NOMBRES)
    return llenas


def leer(hojas: list[Hoja], correcciones: Correcciones) -> Lista:
    """It raises `ListaInvalida` for a wrong encoding, or a correction that names nothing."""
    if sum(len(f.celdas) + sum(map(len, f.celdas)) for h in hojas for f in h.filas) <= _POCO:
        return _leer(hojas, correcciones)
    leida: Lista = _con_topes(f"{__name__}:_leer", hojas, correcciones)
    return leida


def _con_topes(funcion: str, *argumentos: Any) -> Any:
    try:
        return aparte.llamar(funcion, *argumentos, topes=_TOPES)
    except aparte.SinRespuesta:
        raise ListaInvalida(tabla.ENORME) from None


def _del_texto(contenido: bytes) -> list[Hoja]:
    hojas = [hoja for hoja in tabla.del_texto(contenido) if hoja.filas]
    return [max(hojas, key=_encaje)] if hojas else []


def _leer(hojas: list[Hoja], correcciones: Correcciones) -> Lista:
    if correcciones.hoja is not None:
        return _leer_hoja(hojas, _buscar_hoja(hojas, correcciones.hoja), correcciones)
    elegida, duda, avisos = _adivinar_hoja(hojas) if len(hojas) > 1 else (0, "", ())
    leida = _leer_hoja(hojas, elegida, correcciones)
    return replace(leida, duda_de_hoja=duda, avisos=(*avisos, *leida.avisos))


def al_derecho(nombre: str) -> str:
    """`Ríos, Eva` gives `Eva Ríos`."""
    apellidos, _, pila = nombre.partition(",")
    return f"{pila} {apellidos}".strip()


def _encaje(hoja: Hoja) -> tuple[int, int, bool]:
    """How well a separator fits. A tie goes to the first."""
    suya = cabecera.buscar(hoja.filas)
    partidas = [fila.celdas for fila in hoja.filas if len(fila.celdas) > 1]
    if hoja.separador == "," and len(suya.textos) < 2:
        # `Ríos, Eva`, typed with no quotes, is one name.
        nombres = sum(
            len(celdas) == 2 and bool(suya.textos or re.fullmatch(r" [^0-9@]+", celdas[1]))
            for celdas in partidas
        )
        if 2 * nombres >= len(partidas):
            return -1, 0, False
    con_nombre = bool(suya.de(*DE_NOMBRE, Clase.USUARIO))
    return con_nombre, suya.conocidas, 2 * len(partidas) > len(hoja.filas)


def _adivinar_hoja(hojas: list[Hoja]) -> tuple[int, str, tuple[str, ...]]:
    """The likeliest sheet, and a doubt or a notice about the others."""
    leidas = [_leer_hoja(hojas, puesto, Correcciones()) for puesto in range(len(hojas))]
    posibles = [leida for leida in leidas if leida.alumnos] or leidas
    posibles = [p for p in posibles if p.columnas.cabecera.de(*DE_NOMBRE)] or posibles
    elegida = posibles[0].hoja

    def llamar(listas: list[Lista]) -> str:
        return enumerar(citar(hojas[lista.hoja].nombre) for lista in listas[:12])

    if len({frozenset(plegar(r.nombre) for r in una.alumnos) for una in posibles}) > 1:
        return elegida, f"Las hojas {llamar(posibles)} tienen alumnos distintos.", ()
    otras = [leida for leida in leidas if leida.hoja != elegida]
    return elegida, "", (f"Se lee la hoja {llamar(posibles[:1])}, y no {llamar(otras)}.",)


def _buscar_hoja(hojas: list[Hoja], cual: int | str) -> int:
    nombres = [plegar(hoja.nombre) for hoja in hojas]
    if isinstance(cual, str) and plegar(cual) in nombres:
        return nombres.index(plegar(cual))
    numeros = {str(puesto + 1): puesto for puesto in range(len(hojas))}
    if (puesto := numeros.get(cual if isinstance(cual, str) else str(cual + 1))) is not None:
        return puesto
    hay = enumerar(citar(hoja.nombre) for hoja in hojas if hoja.nombre)
    salida = f"Las que tienen datos son {hay}." if hay else "El archivo no es un libro."
    raise ListaInvalida(f"No hay ninguna hoja {citar(str(cual))}. {salida}")


def _buscar_columna(columnas: Columnas, cual: int | str) -> int:
    puestos = range(columnas.ancho)
    # Of two meanings, the later wins: `ID` is a header before it is a column's letters.
    llamadas: dict[int | str, int] = {}
    for n in puestos:
        llamadas |= {n: n, str(n + 1): n, letra(n).lower(): n}
    llamadas |= {plegar(t): n for n in reversed(puestos) if (t := columnas.cabecera.texto(n))}
    if (puesto := llamadas.get(plegar(cual) if isinstance(cual, str) else cual)) is not None:
        return puesto
    hay = enumerar(map(columnas.llamar, puestos[:30]))
    raise ListaInvalida(f"No hay ninguna columna {citar(str(cual))}. Las que hay son {hay}.")


def _leer_hoja(hojas: list[Hoja], puesto: int, correcciones: Correcciones) -> Lista:
    hoja = hojas[puesto]
    suya = cabecera.buscar(hoja.filas)
    filas = [fila for fila in hoja.filas if not suya.desde <= fila.numero <= suya.hasta]
    cuerpo = [fila for fila in filas if fila.numero > suya.hasta]
    columnas = Columnas(suya, [f for f in cuerpo if not descartes.es_titulo(f)] or cuerpo)
    reparto = _repartir(columnas, correcciones)
    de_quien = reparto.del_nombre or reparto.papeles[Papel.USUARIO]
    if cortada := len({tuple(map(f.celda, de_quien)) for f in cuerpo}) > _MAXIMO_DE_PERSONAS:
        filas, cuerpo = filas[:_FILAS_DE_MUESTRA], cuerpo[:_FILAS_DE_MUESTRA]
    _exigir_buena_codificacion(cuerpo, reparto)
    renglones = [_renglon(fila, reparto, correcciones.nombres.get(fila.numero)) for fila in filas]
    escritos = {renglon.fila.numero: renglon.escrito for renglon in renglones}
    fuera = (
        descartes.adivinar(filas, columnas, reparto, escritos) if any(escritos.values()) else None
    )

    def decidir(renglon: Renglon) -> Renglon:
        numero = renglon.fila.numero
        descarte = descartes.SIN_NOMBRE if fuera is None else fuera.get(numero)
        decidido = numero in correcciones.filas
        entra = correcciones.filas.get(numero, not (descarte and descarte.fuera))
        if descarte and not (decidido and entra):
            renglon = replace(renglon, motivo=descarte.motivo, duda=descarte.duda and not decidido)
        problema = _problema(renglon, hoja, columnas, reparto) if entra else ""
        return replace(renglon, entra=entra, decidido=decidido, problema=problema)

    leida = Lista(puesto, columnas, reparto, list(map(decidir, renglones)), cortada=cortada)
    return replace(leida, avisos=(*_sin_cabecera(leida), *_varios_grupos(leida)))


def _repartir(columnas: Columnas, correcciones: Correcciones) -> Reparto:
    reparto = columnas.adivinar()
    dichas = {
        papel: [_buscar_columna(columnas, cual) for cual in cuales]
        for papel, cuales in correcciones.columnas.items()
    }
    tomadas = [puesto for puestos in dichas.values() for puesto in puestos]
    if len(set(tomadas)) < len(tomadas):
        raise ListaInvalida("Una columna no puede ser dos cosas. Di cada una una sola vez.")
    if dichas.keys() & {Papel.NOMBRE, Papel.APELLIDOS}:
        dichas = {Papel.NOMBRE: [], Papel.APELLIDOS: []} | dichas
        reparto.duda = ""
        reparto.al_reves = any(columnas.cabecera.rotulo(n).al_reves for n in dichas[Papel.NOMBRE])
    for papel, puestos in reparto.papeles.items():
        nuevas = sorted(dichas.get(papel, ()), key=lambda n: columnas.cabecera.rotulo(n).orden)
        reparto.papeles[papel] = (
            nuevas if papel in dichas else [n for n in puestos if n not in tomadas]
        )
    if correcciones.al_reves is not None:
        reparto.al_reves = correcciones.al_reves
    return reparto


def _exigir_buena_codificacion(filas: list[Fila], reparto: Reparto) -> None:
    for fila in filas:
        for puesto in reparto.del_nombre:
            celda = fila.celda(puesto)[:200]
            if _MAL_CODIFICADO.search(celda) and not descartes.es_titulo(fila):
                raise ListaInvalida(
                    f"Fila {fila.numero}: {citar(celda)} tiene las tildes o las eñes estropeadas. "
                    "Abre el original y guárdalo como XLSX o como «CSV UTF-8», o copia los nombres "
                    "y pégalos."
                )


def _renglon(fila: Fila, reparto: Reparto, corregido: str | None) -> Renglon:
    def texto(papel: Papel) -> str:
        celdas = (fila.celda(puesto)[: 3 * MAXIMO_DE_NOMBRE] for puesto in reparto.papeles[papel])
        return en_una_linea(" ".join(c for c in celdas if not _EN_BLANCO.fullmatch(c.strip())))

    pila, apellidos = (
        _CORREO.sub("", _VINETA.sub("", texto(papel))).strip(" ,")
        for papel in (Papel.NOMBRE, Papel.APELLIDOS)
    )
    if len(reparto.del_nombre) > 1 and (pila + apellidos).isupper():
        pila, apellidos = _con_minusculas(pila), _con_minusculas(apellidos)
    escrito = f"{pila} {apellidos}".strip() or texto(Papel.USUARIO)
    if not (pila and apellidos):
        apellidos = _apellidos_de(pila, reparto.al_reves)
    nombre = escrito if corregido is None else en_una_linea(corregido)
    if nombre != escrito:
        apellidos = orden.apellidos_tras_corregir(escrito, apellidos, nombre)
    clave = "".join(fila.celda(puesto).strip() for puesto in reparto.papeles[Papel.CLAVE])
    clave = "" if _MASCARA.fullmatch(clave) else clave
    return Renglon(fila, nombre, apellidos, escrito, texto(Papel.USUARIO), clave, True, False)


def _con_minusculas(nombre: str) -> str:
    return " ".join(p.lower() if p.lower() in _NEXOS else p.title() for p in nombre.split())


def _apellidos_de(nombre: str, al_reves: bool) -> str:
    """In a whole name: what comes before its comma, or its first two surnames if they go first."""
    if "," in nombre:
        return nombre.partition(",")[0].strip()
    palabras = nombre.split()
    finales = [n + 1 for n, palabra in enumerate(palabras) if plegar(palabra) not in _PARTICULAS]
    return " ".join(palabras[: finales[:-1][:2][-1]]) if al_reves and len(finales) > 1 else ""


def _problema(renglon: Renglon, hoja: Hoja, columnas: Columnas, reparto: Reparto) -> str:
    fila, nombre = renglon.fila, renglon.nombre
    corregido = nombre != renglon.escrito
    for papel in (Papel.USUARIO, Papel.CLAVE) if corregido else Papel:
        for celda in map(fila.celda, reparto.papeles[papel]):
            if celda.startswith(FECHA):
                return f"La hoja convirtió en fecha su celda de {papel}. Escríbela como texto."
            if descartes.ERROR_DE_HOJA.fullmatch(celda):
                return f"Una celda tiene el error de fórmula {citar(celda)}. Corrígelo."
            if "\n" in celda.strip():
                return "Una celda ocupa varias líneas. Mira si faltan unas comillas por cerrar."
    if not corregido and hoja.separador == "," and _se_desborda(fila, columnas, reparto):
        return (
            "Tiene más columnas que la cabecera. Si un nombre lleva una coma, ponlo entre "
            "comillas dobles."
        )
    if any(unicodedata.category(caracter) == "Cc" for caracter in renglon.clave):
        return "La clave tiene un carácter que no se puede teclear. Escríbela de nuevo."
    if not any(map(str.isalpha, nombre)):
        return f"{citar(nombre)} no es un nombre." if nombre else "Falta el nombre."
    if len(nombre) > MAXIMO_DE_NOMBRE:
        return f"El nombre pasa de {MAXIMO_DE_NOMBRE} caracteres. Pon un alumno en cada fila."
    if _LETRA_PERDIDA.search(nombre):
        return f"A {citar(nombre)} le falta una letra, que se perdió al guardarlo. Corrígelo."
    if re.search(r"\w ?[;|] ?\w", nombre):
        return f"{citar(nombre)} parece más de una celda. Deja solo el nombre."
    return ""


def _se_desborda(fila: Fila, columnas: Columnas, reparto: Reparto) -> bool:
    """Whether a comma with no quotes around it has split a name in two."""
    ancho = len(columnas.cabecera.textos)
    if not 0 < ancho < len(fila.celdas):
        return False
    tras_el_nombre = (fila.celda(puesto + 1) for puesto in reparto.del_nombre)
    return any(map(str.strip, fila.celdas[ancho:])) or any(
        celda.startswith(" ") and rotulos.parece_un_nombre(celda) for celda in tras_el_nombre
    )


def _sin_cabecera(lista: Lista) -> tuple[str, ...]:
    """No rule tells every title from a name, so the first row is never taken in silence."""
    if lista.columnas.cabecera.hasta or lista.cortada or len(lista.alumnos) < 2:
        return ()
    primero = lista.renglones[0]
    if not primero.entra or primero.decidido or primero.duda:
        return ()
    cual = f"la fila {primero.fila.numero}, {citar(primero.nombre)}"
    return (f"La lista no tiene título ni cabecera: {cual}, se toma por un alumno.",)


def _varios_grupos(lista: Lista) -> tuple[str, ...]:
    for puesto in lista.columnas.de(Clase.GRUPO):
        grupos = sorted({renglon.fila.celda(puesto).strip() for renglon in lista.alumnos} - {""})
        if len(grupos) > 1:
            cuales = enumerar(map(citar, grupos[:4])) + ("…" if len(grupos) > 4 else "")
            columna = lista.columnas.llamar(puesto)
            return (f"La columna {columna} tiene {cuales}: todos van a este grupo.",)
    return ()
