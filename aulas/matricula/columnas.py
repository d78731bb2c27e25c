"""A guess at what each column of a list is, and a question wherever another guess is plausible."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from aulas.matricula import rotulos
from aulas.matricula.cabecera import Cabecera
from aulas.matricula.rotulos import DE_NOMBRE, Clase
from aulas.matricula.tabla import Fila, letra
from nucleo.nombres import citar, enumerar, plegar

_FILAS_DE_MUESTRA = 60
_DOS_LETRAS = re.compile(r"[^\W\d_]{2}|@")


class Papel(StrEnum):
    NOMBRE = "nombre"  # The whole name, if no column has the surnames.
    APELLIDOS = "apellidos"
    USUARIO = "usuario"
    CLAVE = "clave"


@dataclass
class Reparto:
    # Each role's columns, in the order in which they are joined.
    papeles: dict[Papel, list[int]] = field(default_factory=lambda: {p: [] for p in Papel})
    al_reves: bool = False  # A whole name starts with the surnames.
    duda: str = ""

    @property
    def del_nombre(self) -> list[int]:
        return self.papeles[Papel.NOMBRE] + self.papeles[Papel.APELLIDOS]

    def papel(self, puesto: int) -> Papel | None:
        return next((papel for papel, suyas in self.papeles.items() if puesto in suyas), None)


class Columnas:
    """A sheet's columns, as its header and its first rows show them."""

    def __init__(self, cabecera: Cabecera, cuerpo: list[Fila]) -> None:
        self.cabecera = cabecera
        self.ancho = max([len(cabecera.textos), *(len(fila.celdas) for fila in cuerpo)])
        con_nombre = [f for f in cuerpo if any(map(f.celda, cabecera.de(*DE_NOMBRE)))]
        self._muestra = (con_nombre or cuerpo)[:_FILAS_DE_MUESTRA]
        self._valores = [
            [valor for fila in self._muestra if (valor := fila.celda(puesto)[:200].strip())]
            for puesto in range(self.ancho)
        ]
        self._clases = list(map(self._clase, range(self.ancho)))

    def llamar(self, puesto: int) -> str:
        texto = self.cabecera.texto(puesto)
        return f"{letra(puesto)} ({citar(texto)})" if texto else letra(puesto)

    def de(self, clase: Clase) -> list[int]:
        return [puesto for puesto, suya in enumerate(self._clases) if suya is clase]

    def adivinar(self) -> Reparto:
        reparto = Reparto()
        reparto.papeles[Papel.USUARIO] = usuarios = self.cabecera.de(Clase.USUARIO)[:1]
        if usuarios:
            reparto.papeles[Papel.CLAVE] = self.cabecera.de(Clase.CLAVE)[:1]
        if any(map(self._con_letras, self.cabecera.de(*DE_NOMBRE))):
            self._por_sus_rotulos(reparto)
        else:
            self._por_su_contenido(reparto)
        return reparto

    def motivo(self, puesto: int) -> str:
        """Why an unused column is left out. Empty if nobody would expect it to be used."""
        clase, valores = self._clases[puesto], self._valores[puesto]
        if clase is Clase.CLAVE and valores:
            return "Solo se toman claves si la lista trae también los usuarios."
        if not self._con_nombres(puesto):
            return ""
        if clase is Clase.AJENO:
            return "Es de un familiar o de un docente."
        if clase in DE_NOMBRE:
            return "El nombre se toma de otras columnas."
        if clase is Clase.DESCONOCIDA and (len(set(valores)) > 1 or len(valores) == 1):
            return "Parece de nombres, pero nada dice que sean los del alumno."
        return ""

    def _por_sus_rotulos(self, reparto: Reparto) -> None:
        completo, nombres, apellidos = (self._sin_repetir(clase, reparto) for clase in DE_NOMBRE)
        if completo and apellidos and not nombres and not self._contiene(completo, apellidos):
            completo, nombres = [], completo
        partes = nombres + apellidos
        # The parts tell the surnames apart, but may lack the second one.
        falta_algo = self._contiene(completo, partes) and not self._contiene(partes, completo)
        if completo and (falta_algo or not (nombres and apellidos)):
            nombres, apellidos = completo, []
            reparto.al_reves = self.cabecera.rotulo(completo[0]).al_reves
        if nombres and apellidos and self._contiene(nombres, apellidos):
            apellidos = []
        reparto.papeles[Papel.NOMBRE] = self._con_las_combinadas(nombres, reparto)
        reparto.papeles[Papel.APELLIDOS] = self._con_las_combinadas(apellidos, reparto)
        if reparto.al_reves and len(juntas := reparto.papeles[Papel.NOMBRE]) > 1:
            corte = min(2, len(juntas) - 1)
            reparto.papeles |= {Papel.APELLIDOS: juntas[:corte], Papel.NOMBRE: juntas[corte:]}
        self._dudar_de_las_demas(reparto)

    def _sin_repetir(self, clase: Clase, reparto: Reparto) -> list[int]:
        por_orden: dict[int, int] = {}
        for puesto in filter(self._con_letras, self.cabecera.de(clase)):
            primera = por_orden.setdefault(self.cabecera.rotulo(puesto).orden, puesto)
            if primera != puesto and not self._contiene([primera], [puesto]):
                reparto.duda = (
                    f"Las columnas {self.llamar(primera)} y {self.llamar(puesto)} dicen tener lo "
                    "mismo, y solo se toma la primera. Si son dos listas, matricula una cada vez."
                )
        return [por_orden[orden] for orden in sorted(por_orden)]

    def _con_las_combinadas(self, puestos: list[int], reparto: Reparto) -> list[int]:
        """A header that is merged over several columns leaves all but the first with no text."""
        todas = []
        for puesto in puestos:
            todas.append(otra := puesto)
            while not self.cabecera.texto(otra := otra + 1) and self._sin_clase_y_con_nombres(otra):
                todas.append(otra)
                escasa = 2 * len(self._valores[otra]) < len(self._valores[puesto])
                if escasa or not (self._de_una_palabra(puesto) or self._de_una_palabra(otra)):
                    reparto.duda = (
                        f"La columna {letra(otra)} no tiene cabecera, y se toma por parte de "
                        f"{self.llamar(puesto)}."
                    )
        return todas

    def _dudar_de_las_demas(self, reparto: Reparto) -> None:
        """An unknown column of names may hold the part of the name that seems to be missing."""
        nombres, apellidos = reparto.papeles[Papel.NOMBRE], reparto.papeles[Papel.APELLIDOS]
        entero = bool(nombres) and (
            bool(apellidos) or len(nombres) > 1 or not self._de_una_palabra(nombres[0])
        )
        if not apellidos and len(nombres) > 1 and not any(map(self._de_una_palabra, nombres)):
            cuales = enumerar(map(self.llamar, nombres))
            reparto.duda = (
                reparto.duda or f"Las columnas {cuales} pueden ser de personas distintas."
            )
        for puesto in range(self.ancho):
            texto = self.cabecera.texto(puesto)
            # With no other surnames, `Apellido del padre` is likely the student's too.
            heredado = not entero and "apellido" in plegar(texto) and self._con_nombres(puesto)
            if reparto.papel(puesto) or not (heredado or self._sin_clase_y_con_nombres(puesto)):
                continue
            if self._contiene(reparto.del_nombre, [puesto]) or (entero and not self.motivo(puesto)):
                continue
            # `Nombre` may hold two given names, and the next column the surnames.
            contigua = not apellidos and abs(puesto - reparto.del_nombre[0]) == 1
            contigua = contigua and self._puede_ser_de_pila(nombres[0])
            if not entero or contigua or rotulos.habla_de_nombres(texto):
                reparto.duda = (
                    f"La columna {self.llamar(puesto)} puede ser parte del nombre, y no se usa."
                )

    def _por_su_contenido(self, reparto: Reparto) -> None:
        libres = [n for n in self.de(Clase.DESCONOCIDA) if self._con_letras(n)]
        con_nombres = [n for n in libres if self._con_nombres(n)]
        con_mayusculas = [n for n in con_nombres if not self._la_mayoria(n, str.islower)]
        elegidas = con_mayusculas or con_nombres
        if not elegidas and not reparto.papeles[Papel.USUARIO]:
            elegidas = libres[:1] or [0]
        reparto.papeles[Papel.NOMBRE] = elegidas[:1]
        if len(elegidas) == 2:
            reparto.papeles[Papel.APELLIDOS] = elegidas[1:]
        elif len(elegidas) > 2:  # As registers have them: two surnames, and then the names.
            reparto.papeles |= {Papel.APELLIDOS: elegidas[:2], Papel.NOMBRE: elegidas[2:4]}
        if len(libres) > 1:
            cuales = enumerar(map(self.llamar, libres[:6]))
            reparto.duda = f"Ninguna cabecera dice qué son las columnas {cuales}."

    def _clase(self, puesto: int) -> Clase:
        clase = self.cabecera.rotulo(puesto).clase
        if self.ancho > 1 and clase in (Clase.DESCONOCIDA, Clase.OTRA) and self._con_letras(puesto):
            if self._la_mayoria(puesto, rotulos.es_rol):
                return Clase.ROL
            if self._la_mayoria(puesto, lambda valor: "@" in valor):
                return Clase.CORREO
            if self._la_mayoria(puesto, _es_un_estado):
                return Clase.ESTADO
        return clase

    def _la_mayoria(self, puesto: int, cumple: Callable[[str], bool]) -> bool:
        valores = self._valores[puesto] if puesto < self.ancho else []
        return 2 * sum(map(cumple, valores)) > len(valores)

    def _con_letras(self, puesto: int) -> bool:
        return self._la_mayoria(puesto, lambda valor: bool(_DOS_LETRAS.search(valor)))

    def _con_nombres(self, puesto: int) -> bool:
        return self._la_mayoria(puesto, rotulos.parece_un_nombre)

    def _sin_clase_y_con_nombres(self, puesto: int) -> bool:
        return self._con_nombres(puesto) and self._clases[puesto] is Clase.DESCONOCIDA

    def _de_una_palabra(self, puesto: int) -> bool:
        return not self._la_mayoria(puesto, lambda valor: len(valor.split()) > 1)

    def _puede_ser_de_pila(self, puesto: int) -> bool:
        largos = self._la_mayoria(puesto, lambda valor: "," in valor or len(valor.split()) > 2)
        return self.cabecera.rotulo(puesto).clase is Clase.NOMBRE and not largos

    def _contiene(self, unas: list[int], otras: list[int]) -> bool:
        """Whether, in most rows, the first columns hold every word of the others."""

        def palabras(fila: Fila, puestos: Iterable[int]) -> set[str]:
            return {palabra for n in puestos for palabra in rotulos.palabras(fila.celda(n))}

        pares = [(palabras(fila, unas), palabras(fila, otras)) for fila in self._muestra]
        return 2 * sum(bool(b) and a >= b for a, b in pares) > sum(bool(b) for _, b in pares)


def _es_un_estado(valor: str) -> bool:
    return len(valor.split()) <= 2 and bool(
        rotulos.ALTA.match(plegar(valor)) or rotulos.es_baja(valor)
    )
