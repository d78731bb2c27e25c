"""`progreso.log`: a line for each thing that a trainer did, other than a battle.

A line names its account by `identidad` alone, so no copy of the file holds anyone's name.
"""

from typing import Annotated

import orjson
from pydantic import BeforeValidator, Field

from entrenadores.archivos.citas import Cuentas
from entrenadores.models import Hecho
from entrenadores.models.hechos import ARCHIVO, LARGO_DE_CLAVE
from nucleo.archivos import Entero, Esquema, Informe, Nombre, Texto, entre, registrar
from nucleo.archivos.diario import ArchivoDeLineas, ultimo_firme
from nucleo.archivos.esquema import Fecha, opcion
from nucleo.bd import sql
from nucleo.nombres import citar

FORMATO = 1
_COLUMNAS = ("entrenador", "clase", "fecha", "clave", "valor", "tema")
_CLASES = Hecho.Clase.values


class Linea(Esquema):
    formato: Annotated[Entero, entre(1, FORMATO)] = FORMATO
    quien: Texto
    cuando: Fecha
    hecho: Annotated[str, BeforeValidator(lambda valor: opcion(valor, _CLASES))]
    cual: Annotated[Texto, Field(max_length=LARGO_DE_CLAVE)] = ""
    tema: Annotated[Nombre, Field(max_length=LARGO_DE_CLAVE)] = ""
    valor: Annotated[Entero, entre(0, 1000)]


@registrar
class Progreso(ArchivoDeLineas[Linea]):
    nombre = ARCHIVO
    orden = 91  # After the accounts, and before the tasks that it meets.
    senas = frozenset({"hechos", "hecho", "quien", "cuando"})
    privado = True
    esquema = Linea
    registro = "hecho"

    def lineas(self, tras: int, cuantas: int) -> tuple[bytes, int]:
        nuevos = Hecho.objects.filter(pk__gt=tras, pk__lte=ultimo_firme(Hecho, tras)).order_by("pk")
        filas = nuevos.values_list("pk", "entrenador__identidad", *_COLUMNAS[1:])[:cuantas]
        escritas = []
        for id, quien, clase, cuando, cual, valor, tema in filas:
            linea = {"formato": FORMATO, "quien": quien, "cuando": cuando, "hecho": clase}
            linea |= {campo: texto for campo, texto in (("cual", cual), ("tema", tema)) if texto}
            escritas.append(orjson.dumps(linea | {"valor": valor}) + b"\n")
            tras = id
        return b"".join(escritas), tras

    def restaurador(self, informe: Informe) -> "_Restaurador":
        return _Restaurador(informe)


class _Restaurador:
    def __init__(self, informe: Informe) -> None:
        self._informe, self._cuentas = informe, Cuentas()
        self._conocidos = set(Hecho.objects.values_list(*_COLUMNAS[:-1]).iterator())
        self._sin_cuenta: set[str] = set()

    def guardar(self, leidas: list[Linea]) -> None:
        filas = []
        for n in leidas:
            if (id := self._cuentas.por_identidad.get(n.quien)) is None:
                self._sin_cuenta.add(n.quien)
                self._informe.omitidos += 1
            elif (clave := (id, n.hecho, n.cuando, n.cual, n.valor)) in self._conocidos:
                self._informe.igual()
            else:
                self._conocidos.add(clave)
                self._informe.alta(f"{n.hecho} de {self._cuentas.nombres[id]}")
                filas.append((id, n.hecho, sql.guardable(n.cuando), n.cual, n.valor, n.tema))
        sql.insertar(Hecho, _COLUMNAS, filas)

    def terminar(self) -> None:
        for identidad in sorted(self._sin_cuenta):
            self._informe.conservar = True
            self._informe.aviso(
                f"cuenta {citar(identidad)}",
                "se omite lo que hizo, porque no está en este servidor. Importa antes su "
                "trainers.dat.",
            )
