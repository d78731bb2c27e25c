"""Finding a list's header, which may be under a title, take two rows, or not be there."""

import re
from dataclasses import dataclass

from aulas.matricula import rotulos
from aulas.matricula.rotulos import DE_NOMBRE, Clase, Rotulo
from aulas.matricula.tabla import Fila
from nucleo.nombres import limpiar, plegar

_FILAS_DE_TITULO = 30
_VECINAS = 4


@dataclass(frozen=True)
class Cabecera:
    desde: int  # The numbers of its first and last rows. Both are 0 if there is none.
    hasta: int
    textos: list[str]
    rotulos: list[Rotulo]

    def texto(self, puesto: int) -> str:
        return self.textos[puesto] if puesto < len(self.textos) else ""

    def rotulo(self, puesto: int) -> Rotulo:
        return self.rotulos[puesto] if puesto < len(self.rotulos) else Rotulo()

    def de(self, *clases: Clase) -> list[int]:
        return [puesto for puesto, rotulo in enumerate(self.rotulos) if rotulo.clase in clases]

    @property
    def conocidas(self) -> int:
        return len(self.rotulos) - len(self.de(Clase.DESCONOCIDA))


NINGUNA = Cabecera(0, 0, [], [])


def de_una_fila(fila: Fila) -> Cabecera:
    textos = [limpiar(celda[:200]) for celda in fila.celdas]
    return Cabecera(fila.numero, fila.numero, textos, list(map(rotulos.rotulo, textos)))


def buscar(filas: list[Fila]) -> Cabecera:
    """The first header with names under it, or else the one that names most columns."""
    notas = {n: nota for n in range(len(filas[:_FILAS_DE_TITULO])) if (nota := _nota(filas, n))}
    if not notas:
        return _sin_nombres(filas)
    # A fuller header may belong to a second table, under the students.
    seguras = (puesto for puesto in notas if _tiene_alumnos(filas, puesto))
    puesto = next(seguras, max(notas, key=notas.__getitem__))
    puesto = next(n for n in notas if filas[n].celdas == filas[puesto].celdas)
    hallada = de_una_fila(filas[puesto])
    for otra in map(de_una_fila, filas[puesto + 1 : puesto + 2]):
        if otra.desde == hallada.desde + 1 and _completa_a(hallada, otra):
            return _unir(hallada, otra)
    if puesto and filas[puesto - 1].numero == hallada.desde - 1:
        encima = de_una_fila(filas[puesto - 1])
        if encima.conocidas and len(filas[puesto - 1].llenas) > 1:
            return _unir(encima, hallada)
    return hallada


def _nota(filas: list[Fila], puesto: int) -> tuple[bool, bool, int, int] | None:
    fila, una = filas[puesto], de_una_fila(filas[puesto])
    siguientes = filas[puesto + 1 : puesto + 1 + _VECINAS]
    vecinas = filas[max(0, puesto - _VECINAS) : puesto] + siguientes

    def es_un_dato(n: int) -> bool:
        """`Estudiante`, in a column of roles."""
        otras = [vecina.celda(n) for vecina in vecinas if vecina.celda(n).strip()]
        roles = sum(map(rotulos.es_rol, otras))
        return (
            len(fila.llenas) > 1 and rotulos.es_rol(una.textos[n]) and 2 * roles >= len(otras) > 0
        )

    propias = [n for n in una.de(*DE_NOMBRE, Clase.USUARIO) if not es_un_dato(n)]
    if not propias or (una.conocidas == 1 and plegar(una.textos[propias[0]]) in rotulos.AMBIGUOS):
        return None
    debajo = (next(filter(None, (f.celda(n).strip() for f in siguientes)), "") for n in propias)
    sobre_letras = any(letra.isalpha() for celda in debajo for letra in celda[:200])
    # `Alumno:` is more often a form's field, with its value beside it.
    sin_dos_puntos = not una.textos[propias[0]].endswith(":")
    return sobre_letras, sin_dos_puntos, una.conocidas, len(fila.llenas)


def _tiene_alumnos(filas: list[Fila], puesto: int) -> bool:
    una, siguientes = de_una_fila(filas[puesto]), filas[puesto + 1 : puesto + 3]
    celdas = [fila.celda(n) for fila in siguientes for n in una.de(*DE_NOMBRE)[:1]]
    if una.conocidas < 2 or len(celdas) < 2 or siguientes[1].numero > una.desde + 2:
        return False
    return all(
        rotulos.parece_un_nombre(celda) and rotulos.rotulo(celda).clase is Clase.DESCONOCIDA
        for celda in celdas
    )


def _sin_nombres(filas: list[Fila]) -> Cabecera:
    """A header that calls the names something else: the only row with no digit or address."""
    anchas = [fila for fila in filas[:_FILAS_DE_TITULO] if len(fila.llenas) > 1]
    if len(anchas) < 2:
        return NINGUNA
    primera, *resto = anchas
    una = de_una_fila(primera)
    for puesto, texto in enumerate(una.textos):
        con_cifras = [bool(re.search("[0-9@]", fila.celda(puesto))) for fila in resto]
        conocida = una.rotulo(puesto).clase is not Clase.DESCONOCIDA or texto == "#"
        if rotulos.habla_de_nombres(texto) and len(texto.split()) > 2:
            return una
        if conocida and not re.search("[0-9@]", texto) and 2 * sum(con_cifras) > len(resto):
            return una
    return NINGUNA


def _completa_a(arriba: Cabecera, abajo: Cabecera) -> bool:
    """Whether the lower row divides a name's cell, as `Paterno` and `Materno` do `Apellidos`."""
    unida = _unir(arriba, abajo)
    divididas = [n for n in arriba.de(*DE_NOMBRE) if abajo.texto(n)]
    return all(n in unida.de(*DE_NOMBRE) for n in divididas) and any(
        map(abajo.texto, unida.de(*DE_NOMBRE))
    )


def _unir(arriba: Cabecera, abajo: Cabecera) -> Cabecera:
    """A merged cell has its text in its first column, and nothing in the others."""
    textos, hallados, ajenas, inicio = [], [], [], 0
    for puesto in range(max(len(arriba.textos), len(abajo.textos))):
        inicio = puesto if arriba.texto(puesto) else inicio
        texto, rotulo = abajo.texto(puesto), abajo.rotulo(puesto)
        if not texto:
            texto, rotulo = arriba.texto(puesto), arriba.rotulo(puesto)
        elif rotulo.clase is Clase.DESCONOCIDA and abajo.texto(inicio):
            entero = f"{arriba.texto(inicio)} {texto}"
            if rotulos.rotulo(entero).clase in DE_NOMBRE:
                texto, rotulo = entero, rotulos.rotulo(entero)
        if rotulo.clase in DE_NOMBRE and arriba.rotulo(inicio).clase is Clase.AJENO:
            ajenas.append(puesto)
        textos.append(texto)
        hallados.append(rotulo)
    # `Docente: …` above a list's only column of names does not make them the teacher's.
    if sum(rotulo.clase in DE_NOMBRE for rotulo in hallados) > len(ajenas) and any(ajenas):
        for puesto in ajenas:
            hallados[puesto] = Rotulo(Clase.AJENO)
    return Cabecera(arriba.desde, abajo.hasta, textos, hallados)
