"""A guess at which rows of a list are not students, and why."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from aulas.matricula import cabecera, rotulos
from aulas.matricula.columnas import Columnas, Papel, Reparto
from aulas.matricula.rotulos import DE_NOMBRE, Clase
from aulas.matricula.tabla import Fila
from nucleo.nombres import citar, plegar

ERROR_DE_HOJA = re.compile(r"#(¡.*!|¿.*\?|N/[AD]|[A-Z/0]+[!?])")
# What a school's system prints above or below the names.
_TITULO = re.compile(
    r"^(#|```|(lista|curso|grupo|clase|colegio|escuela|instituto|liceo|ies|ceip|asignatura|"
    r"docente|profesora?|prof|maestr[oa]|tutora?|total|subtotal|alumn[oa]s|estudiantes|firma|generado|"
    r"exportado|generated|exported)\b)|\b(listado|nomina|informe|report|relacion de)\b"
    r"|\w ?:(\s|$)| = |[0-9]+[-/][0-9]+|^(grado|pagina|page) [0-9]"
    r"|[0-9].*\b(eso|bach|bachillerato|primaria|secundaria|grado|basico|medio)\b"
    r"|[0-9] de (ene|feb|mar|abr|may|jun|jul|ago|sep|set|oct|nov|dic)"
    r"|^(matematicas?|lengua|fisica|quimica|biologia|ciencias|historia|informatica|programacion)\b"
)
# A row that has no word but these, numbers and single letters names nobody.
_NO_SON_NOMBRES = re.compile(
    r"dates?|fechas?|points?|possible|puntos|posibles|puntuacion|maxim[ao]|promedios?|medias?|"
    r"average|overall|class|clase|group|grupo|general|notas?|totale?s?|pesos?|weight|range|rango|"
    r"porcentaje|aprobados|suspensos|observaciones|leyenda|manual|posting|summary|resumen|"
    r"participants|participantes|in|meeting|activities|engagement|actividades|reunion|"
    r"nin[oa]s|hombres|mujeres|varones|damas|chic[oa]s|primero|segundo|tercero|cuarto|quinto|"
    r"sexto|septimo|octavo|noveno|decimo|seccion|alumn[oa]s|estudiantes|students|"
    r"equipo|team|turno|median|mediana|minim[ao]|min|max|desviacion|tipica|ponderacion|due|asistencia"
)
# Those of them that people are called too.
_TAMBIEN_NOMBRES = {"maximo", "maxima", "max", "min", "segundo", "quinto", "nina", "nino", "rango"}
# A name that has one of these may be a title's, or an adult's.
_PALABRA_RARA = re.compile(
    r"^(los|las|el|the|nuestra|sin|lic|ing|dra?|sra?|srta|mrs?|ms|miss|don|dona)\b\.? (?!.*,)|@|"
    r"\b(taller|club|aula|educacion|nivel|torneo|liga|inscrit[oa]s|robotica|ajedrez|tecnologia|"
    r"ingles|musica|tutoria|nombres?|apellidos?|prueba|test)\b"
)
_CON_SU_COMA = re.compile(r"[^\W\d]+( [^\W\d]+)*, [^\W\d]+( [^\W\d]+)?")
_NEXOS = {"de", "del", "la", "en", "er", "ro", "do", "to", "mo", "vo", "no"}
_DE_PRUEBA = re.compile(
    r"\b(student,? test|test,? (student|user)|(estudiante|alumn[oa]|usuario),? (de )?"
    r"(prueba|demo|test)|de prueba, \w+|notetaker|meeting notes)\b|previewuser"
)
_SECCION_DE_BAJAS = re.compile(r"(alumn[oa]s |estudiantes )?(bajas|retirad[oa]s|withdrawn):?")
_CON_LETRAS = re.compile(r"[^\W\d_]|`")
_ENTRE_PARENTESIS = re.compile(r"\((.*?)\)")
_OTRO_ESTADO = re.compile(r"nuev|antigu|repit|repet|promo|aproba|reproba|ingres|presente|ausente")
_CIFRA_AJENA = re.compile(r"[0-9]{6}|[0-9][.,][0-9]")
# They bound the work that an odd sheet causes.
_TOCAYOS_POSIBLES, _ANCHO_DE_OTRA_TABLA, _MAXIMO_DE_TABLAS = 10, 20, 20
_FECHA_NULA = re.compile(r"\b(1900|0000|1899|9999)\b|^\W*$")


class Descarte(NamedTuple):
    motivo: str
    duda: bool = False  # The other reading is plausible too.
    fuera: bool = True  # False: taken for a student in spite of the doubt.


SIN_NOMBRE = Descarte("No tiene nombre.")
_OTRA_CABECERA = Descarte("Es otra cabecera.")
_OTRA_TABLA = Descarte("Es de otra tabla, que tiene otras columnas.")
_ENCIMA = Descarte("Está encima de la cabecera.")
_ROTULO = Descarte("Es un título, un total o una nota.")
_DOCENTE = Descarte("Figura como docente.")


def adivinar(
    filas: list[Fila], columnas: Columnas, reparto: Reparto, nombres: Mapping[int, str]
) -> dict[int, Descarte]:
    """By row number, as `nombres` is. `filas` are all but the header's."""
    criba = _Criba(columnas, reparto, nombres)
    tablas = criba.separar_las_tablas(filas)
    for tabla in tablas:
        criba.mirar_las_celdas(*tabla)
    criba.quitar_las_repetidas(tablas)
    criba.dudar_de_las_raras(criba.quedan(filas), filas)
    return criba.descartes


def es_titulo(fila: Fila) -> bool:
    """Only a row with one cell of words can be: `Grupo A;Eva;Ríos` is a student."""
    textos = list(itertools.islice(filter(_CON_LETRAS.search, fila.celdas), 2))
    if len(textos) != 1 or ERROR_DE_HOJA.fullmatch(textos[0]):
        return False
    return bool(_TITULO.search(plegar(textos[0][:200]))) or _no_nombra_a_nadie(textos[0])


class _Tabla(NamedTuple):
    filas: list[Fila]
    columnas: Columnas


class _Criba:
    def __init__(self, columnas: Columnas, reparto: Reparto, nombres: Mapping[int, str]) -> None:
        self.descartes: dict[int, Descarte] = {}
        self._columnas, self._reparto, self._nombres = columnas, reparto, nombres
        self._del_nombre = reparto.del_nombre or reparto.papeles[Papel.USUARIO]
        self._roles = columnas.de(Clase.ROL)

    def quedan(self, filas: list[Fila]) -> list[Fila]:
        return [fila for fila in filas if fila.numero not in self.descartes]

    def separar_las_tablas(self, filas: list[Fila]) -> list[_Tabla]:
        """The rows of people under each header. The sheet's other rows are left out."""
        primera = self._columnas.cabecera
        partes: list[tuple[cabecera.Cabecera, list[Fila]]] = [(primera, [])]
        seccion: Descarte | None = None  # Why the rows under the last heading are left out.
        anterior, tras_un_titulo = 0, False
        for fila in filas:
            tras_un_hueco, debajo = fila.numero > anterior + 1, fila.numero > primera.hasta
            if (tras_un_hueco and not tras_un_titulo and seccion != _OTRA_TABLA) or (
                debajo and anterior < primera.desde
            ):
                seccion = None
            nueva = self._otra_cabecera(fila, tras_un_hueco or tras_un_titulo) if debajo else None
            descarte: Descarte | None
            if nueva:
                descarte, seccion = _OTRA_CABECERA, None
                repetida = nueva.textos == partes[-1][0].textos[: len(nueva.textos)]
                if len(fila.llenas) > 1 and nueva.de(*DE_NOMBRE) != primera.de(*DE_NOMBRE):
                    seccion = _OTRA_TABLA
                    if nueva.de(*DE_NOMBRE):
                        motivo = "Empieza otra tabla, con el nombre en otra columna, que no se lee."
                        descarte = Descarte(motivo, duda=True)
                elif len(fila.llenas) > 1 and not repetida and len(partes) < _MAXIMO_DE_TABLAS:
                    partes.append((nueva, []))
            elif empieza := _seccion(fila):
                descarte, seccion = _ROTULO, empieza
            elif debajo:
                descarte = self._no_es_una_persona(fila) or seccion
            else:
                duda = not seccion and not es_titulo(fila) and self._parece_un_alumno(fila)
                descarte = _ENCIMA._replace(duda=duda)
            if descarte:
                self.descartes[fila.numero] = descarte
            else:
                partes[-1][1].append(fila)
            anterior, tras_un_titulo = fila.numero, descarte is _ROTULO
        return [_Tabla(cuerpo, Columnas(suya, cuerpo)) for suya, cuerpo in partes]

    def mirar_las_celdas(self, filas: list[Fila], columnas: Columnas) -> None:
        for fila in filas:
            if descarte := _por_su_aspecto(fila, self._nombres[fila.numero]):
                self.descartes[fila.numero] = descarte
        for clase, juzgar in _JUECES.items():
            for puesto in columnas.de(clase):
                if self._reparto.papel(puesto):
                    continue
                valores = Counter(plegar(fila.celda(puesto)[:200]) for fila in filas)
                juicios = juzgar(valores, columnas.cabecera.texto(puesto))
                for fila in filas if juicios else ():
                    celda, antes = fila.celda(puesto)[:200], self.descartes.get(fila.numero)
                    if (juicio := juicios.get(plegar(celda))) and (not antes or antes.duda):
                        dicho = f"{juicio.motivo}: {citar(celda)}, en {columnas.llamar(puesto)}."
                        self.descartes[fila.numero] = juicio._replace(motivo=dicho)

    def quitar_las_repetidas(self, tablas: list[_Tabla]) -> None:
        """Two rows with one name are namesakes, unless an address, an id or a log says not."""
        filas = [fila for tabla in tablas for fila in tabla.filas]
        nombres = {
            f.numero: plegar(_ENTRE_PARENTESIS.sub("", self._nombres[f.numero])) for f in filas
        }
        # As in an export with a row for each subject or day.
        repetidas = len(filas) - len(set(nombres.values()))
        muchas = self._columnas.ancho > 1 and repetidas > 1 and 3 * repetidas > len(filas)
        es_registro = muchas or any(t.columnas.de(Clase.REUNION) for t in tablas)
        vistas: dict[str, list[tuple[int, dict[str, str]]]] = defaultdict(list)
        for suyas, columnas in tablas:
            claves = self._que_identifican(suyas, columnas, nombres, es_registro)
            con_fechas = bool(columnas.de(Clase.MOMENTO))
            for fila in suyas:
                senas = {que: v for que, n in claves.items() if (v := plegar(fila.celda(n)))}
                for numero, otras in vistas[nombres[fila.numero]][-_TOCAYOS_POSIBLES:]:
                    iguales = [senas[que] == otras[que] for que in senas.keys() & otras.keys()]
                    segura = bool(iguales) or es_registro
                    # Someone who left and came back has a second row, which counts.
                    volvio = numero in self.descartes and not columnas.de(Clase.REUNION)
                    if all(iguales) and (segura or con_fechas) and not volvio:
                        motivo = (
                            f"{'Es' if segura else 'Parece'} la misma persona de la fila {numero}."
                        )
                        self.descartes.setdefault(fila.numero, Descarte(motivo, not segura))
                        break
                else:
                    vistas[nombres[fila.numero]].append((fila.numero, senas))

    def dudar_de_las_raras(self, alumnos: list[Fila], todas: list[Fila]) -> None:
        if len(alumnos) < 2:
            return
        primera = alumnos[0]
        sueltas = [fila for fila in alumnos if len(fila.llenas) == 1]
        if self._columnas.ancho > 1 and 3 * len(sueltas) <= len(alumnos):
            ultima = max(fila.numero for fila in alumnos if len(fila.llenas) > 1)
            escritas = {fila.numero for fila in todas}
            hueco = next(n for n in itertools.count(ultima) if n not in escritas)
            for fila in sueltas:
                if fila.numero > hueco or self._reparto.papeles[Papel.APELLIDOS]:
                    motivo = "Tiene una sola celda, y las demás filas tienen más."
                    self.descartes[fila.numero] = Descarte(motivo, duda=True)
        if not self._columnas.cabecera.hasta and self._desentona(primera, alumnos[1:], todas):
            motivo = "Parece un título: no es como las demás filas."
            self.descartes.setdefault(primera.numero, Descarte(motivo, duda=True))
        raras = [fila for fila in alumnos if _es_raro(self._nombres[fila.numero])]
        if 2 * len(raras) <= len(alumnos):  # Any more, and it is how this list writes its names.
            for fila in raras:
                motivo = "No parece el nombre de un alumno."
                self.descartes.setdefault(fila.numero, Descarte(motivo, duda=True))
        sin_docente = not self._roles and _DOCENTE not in self.descartes.values()
        if (
            self._columnas.cabecera.de(Clase.REUNION)
            and self._columnas.de(Clase.CORREO)
            and sin_docente
        ):
            motivo = (
                "Es el registro de una reunión, y no dice quién dio la clase: ¿es esta persona?"
            )
            self.descartes.setdefault(primera.numero, Descarte(motivo, duda=True, fuera=False))
        for fila in alumnos:
            if _CIFRA_AJENA.search(self._nombres[fila.numero]):
                motivo = "El nombre lleva una cifra, que parece una nota o un documento."
                self.descartes.setdefault(fila.numero, Descarte(motivo, duda=True, fuera=False))

    def _otra_cabecera(self, fila: Fila, separada: bool) -> cabecera.Cabecera | None:
        def rotula(celda: str) -> bool:
            clase = rotulos.rotulo(celda).clase
            return clase in (*DE_NOMBRE, Clase.USUARIO) and plegar(celda) not in rotulos.AMBIGUOS

        principio = fila._replace(
            celdas=fila.celdas[: max(_ANCHO_DE_OTRA_TABLA, *self._del_nombre) + 1]
        )
        if any(rotula(fila.celda(puesto)) for puesto in self._del_nombre):
            return cabecera.de_una_fila(principio)
        if not separada or any(re.search("[0-9@]", celda[:200]) for celda in fila.celdas[:4]):
            return None
        una = cabecera.de_una_fila(principio)
        if set(una.de(*DE_NOMBRE)) - set(self._roles):
            return una
        propia = any(una.rotulo(n).clase is not Clase.DESCONOCIDA for n in self._del_nombre)
        return una if propia and una.conocidas > 1 and not self._no_es_una_persona(fila) else None

    def _no_es_una_persona(self, fila: Fila) -> Descarte | None:
        nombre = self._nombres[fila.numero]
        rotulo = _ROTULO
        if (
            _CON_SU_COMA.fullmatch(nombre)
            or set(plegar(nombre).split() or [""]) <= _TAMBIEN_NOMBRES
        ):
            rotulo = Descarte("Parece un título o un total, pero alguien puede llamarse así.", True)
        if es_titulo(fila):
            return rotulo
        if not any(map(str.isalpha, nombre)):
            con_clave = any(fila.celda(n).strip() for n in self._reparto.papeles[Papel.CLAVE])
            if con_clave or ERROR_DE_HOJA.fullmatch(nombre):
                return None  # It is a student's row, with a mistake.
            con_senas = len(fila.llenas) > 2 and any("@" in celda for celda in fila.celdas)
            return SIN_NOMBRE._replace(duda=con_senas)
        delante = [celda.strip() for celda in fila.celdas[: min(self._del_nombre)]]
        if _no_nombra_a_nadie(nombre) or any(c.endswith(":") for c in (*delante, nombre)):
            return rotulo
        return _DOCENTE if any(map(_es_de_docentes, delante[-1:])) else None

    def _parece_un_alumno(self, fila: Fila) -> bool:
        """Of a row above the header, where a school's or a subject's name is more usual."""
        nombre, desde = self._nombres[fila.numero], self._columnas.cabecera.desde
        numerada = len(fila.llenas) > 1 and fila.celdas[0].strip().isdigit()
        # The first page of a pasted list may have lost its header.
        seguidas = self._columnas.ancho == 1 and all(
            len(otro := self._nombres.get(n, "").split()) > 1
            and rotulos.parece_un_nombre(" ".join(otro))
            for n in range(desde - 3, desde)
        )
        return rotulos.parece_un_nombre(nombre) and (numerada or seguidas)

    def _desentona(self, primera: Fila, resto: list[Fila], todas: list[Fila]) -> bool:
        def con_cifras(fila: Fila) -> bool:
            return any(letra.isdigit() for n in self._del_nombre for letra in fila.celda(n)[:200])

        def palabras(fila: Fila) -> int:
            return len(self._nombres[fila.numero].split())

        if con_cifras(primera) and not any(map(con_cifras, resto)):
            return True
        suyo, *otros = (self._nombres[fila.numero] for fila in (primera, *resto))
        escritas = {fila.numero for fila in todas}
        huecos = [n for n in range(primera.numero, resto[-1].numero) if n not in escritas]
        return len(resto) > 1 and (
            (not con_cifras(primera) and all(map(con_cifras, resto)))
            or (palabras(primera) == 1 and min(map(palabras, resto)) > 1)
            or ("," not in suyo and all("," in otro for otro in otros))
            or (suyo.isupper() and not any(map(str.isupper, otros)))
            or (bool(huecos) and huecos[-1] < resto[0].numero)
        )

    def _que_identifican(
        self, filas: list[Fila], columnas: Columnas, nombres: Mapping[int, str], es_registro: bool
    ) -> dict[str, int]:
        """The columns that tell people apart, by header. A course's code or a row's id does not."""
        claves = {}
        correos = columnas.de(Clase.CORREO) + self._reparto.papeles[Papel.USUARIO]
        for puesto in correos + columnas.de(Clase.IDENTIDAD):
            pares = [(v, nombres[f.numero]) for f in filas if (v := plegar(f.celda(puesto)))]
            distintos = len(dict(pares))
            de_la_fila = es_registro and puesto not in correos and distintos == len(pares)
            if distintos == len(set(pares)) and not de_la_fila:
                claves[columnas.cabecera.texto(puesto) or str(puesto)] = puesto
        return claves


def _no_nombra_a_nadie(texto: str) -> bool:
    palabras = [p for p in rotulos.palabras(texto) if p not in _NEXOS]
    largas = [p for p in palabras if (len(p) > 1 or not p.isascii()) and not p.isdigit()]
    if not largas:
        return any(palabra.isdigit() for palabra in palabras)
    return all(map(_NO_SON_NOMBRES.fullmatch, largas))


def _es_raro(nombre: str) -> bool:
    """As `Taller de Robótica` is, or the initials that a page shows in place of a photograph."""
    return bool(_PALABRA_RARA.search(plegar(nombre)) or re.fullmatch("[A-Z]{2}", nombre))


def _es_de_docentes(celda: str) -> bool:
    palabras = {palabra for palabra in rotulos.palabras(celda) if len(palabra) > 2}
    return bool(palabras) and palabras <= rotulos.DOCENTE


def _seccion(fila: Fila) -> Descarte | None:
    """What a heading such as `Profesores` says of the rows under it."""
    if len(fila.llenas) != 1:
        return None
    texto = plegar(fila.llenas[0][:200])
    if texto.rstrip(":") == "leyenda":
        return Descarte("Es parte de la leyenda.")
    if _es_de_docentes(texto) or _SECCION_DE_BAJAS.fullmatch(texto):
        return Descarte(f"Está debajo de {citar(fila.llenas[0])}.", duda=True)
    return None


def _por_su_aspecto(fila: Fila, nombre: str) -> Descarte | None:
    aclaracion = " ".join([*_ENTRE_PARENTESIS.findall(nombre), nombre.partition(" - ")[2]])
    if fila.marca:
        return Descarte(f"La fila está {fila.marca}.")
    if _DE_PRUEBA.search(plegar(nombre)):
        return Descarte("Es una cuenta de prueba, y no una persona.")
    if rotulos.DOCENTE.intersection(rotulos.palabras(aclaracion)):
        return _DOCENTE
    return Descarte("Figura de baja.") if rotulos.es_baja(aclaracion) else None


# Each judges a column's values, folded and counted, and is given its header.


def _por_su_rol(valores: Counter[str], cabecera: str) -> dict[str, Descarte]:
    docentes = {v for v in valores if rotulos.DOCENTE.intersection(rotulos.palabras(v))}
    alumnos = {v for v in valores if rotulos.ALUMNO.intersection(rotulos.palabras(v))}
    # Where no word says which is the students' role, it is the commonest.
    suyos = alumnos or [v for v, _ in valores.most_common() if v not in docentes][:1]
    otros = valores.keys() - docentes - {*suyos, ""}
    return dict.fromkeys(docentes, Descarte("No es alumno")) | dict.fromkeys(
        otros, Descarte("No figura como alumno", duda=True, fuera=bool(alumnos))
    )


def _por_si_es_docente(valores: Counter[str], cabecera: str) -> dict[str, Descarte]:
    suyas = set(rotulos.palabras(cabecera)) - {"es", "is"}
    sies = valores.keys() & {"si", "s", "x", "yes", "true"} if suyas <= rotulos.DOCENTE else ()
    return dict.fromkeys(sies, Descarte("Puede ser docente", duda=True))


def _por_su_estado(valores: Counter[str], cabecera: str) -> dict[str, Descarte]:
    bajas = set(filter(rotulos.es_baja, valores))
    altas = set(filter(rotulos.ALTA.search, valores)) - bajas
    raros = {v for v in valores.keys() - bajas - altas if v and not _OTRO_ESTADO.search(v)}
    casi_vacia = 2 * valores[""] > valores.total()
    if not (altas or casi_vacia or "matricula" in plegar(cabecera)) or len(valores) == 1:
        # Of codes such as `A` and `B`, the commonest is the enrolled students'.
        raros &= {v for v, _ in valores.most_common()[1:] if len(v) <= 3 and len(valores) <= 4}
    return dict.fromkeys(bajas, Descarte("Está de baja")) | dict.fromkeys(
        raros, Descarte("Puede estar de baja", duda=True, fuera=False)
    )


def _por_su_baja(valores: Counter[str], cabecera: str) -> dict[str, Descarte]:
    bajas = {v for v in valores.keys() - rotulos.NO if not _FECHA_NULA.search(v)}
    # A date that every row has is the end of the course.
    if bajas == valores.keys():
        return {}
    muchas = 2 * sum(valores[v] for v in bajas) > valores.total()
    return dict.fromkeys(bajas, Descarte("Está de baja", duda=muchas))


def _por_si_esta_activo(valores: Counter[str], cabecera: str) -> dict[str, Descarte]:
    return dict.fromkeys(valores.keys() & rotulos.NO, Descarte("No está activo"))


def _por_sus_notas(valores: Counter[str], cabecera: str) -> dict[str, Descarte]:
    bajas = filter(rotulos.es_baja, valores)
    return dict.fromkeys(bajas, Descarte("Puede estar de baja", duda=True))


def _por_lo_anotado(valores: Counter[str], cabecera: str) -> dict[str, Descarte]:
    """`Retirado`, written where a mark would be. `Baja` may be a mark."""
    mitad = valores.total() / 2
    sueltas = Counter({v: n for v, n in valores.items() if n < mitad and v != "baja"})
    return _por_sus_notas(sueltas, cabecera)


_JUECES = {
    Clase.DESCONOCIDA: _por_lo_anotado,
    Clase.OTRA: _por_lo_anotado,
    Clase.AJENO: _por_si_es_docente,
    Clase.ROL: _por_su_rol,
    Clase.ESTADO: _por_su_estado,
    Clase.BAJA: _por_su_baja,
    Clase.ACTIVO: _por_si_esta_activo,
    Clase.NOTAS: _por_sus_notas,
}
