"""A maze as authors write it: the one shape of `laberintos.dat`, the database and the editor."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from laberintos.reglas import plano
from laberintos.reglas.palabras import clave_de
from nucleo.archivos import Booleano, Esquema, Texto
from nucleo.nombres import citar, identificador, limpiar, plegar, sugerir
from nucleo.texto import renglon

FORMATO = 1
MAXIMO_DE_HABITACIONES = 200
MAXIMO_DE_ACCIONES = 2000
MAXIMA_CADENA = 20
MAXIMO_DE_NOMBRE = 60
MAXIMO_DE_DESCRIPCION = 1000
_IMAGEN = re.compile(r"(escena:[a-z0-9_]{1,40}|\w[\w .()-]{0,99})?")


def _nombre(texto: str) -> str:
    nombre = limpiar(renglon(texto)).strip()
    if not plegar(nombre):
        raise ValueError("está vacío")
    if len(nombre) > MAXIMO_DE_NOMBRE:
        raise ValueError(f"pasa de {MAXIMO_DE_NOMBRE} caracteres")
    return nombre


def _parrafos(texto: str) -> str:
    parrafos = "\n".join(renglon(linea).strip() for linea in texto.splitlines()).strip()
    if len(parrafos) > MAXIMO_DE_DESCRIPCION:
        raise ValueError(f"pasa de {MAXIMO_DE_DESCRIPCION} caracteres")
    return parrafos


def _imagen(texto: str) -> str:
    if not _IMAGEN.fullmatch(texto := texto.strip()):
        raise ValueError(
            f"{citar(texto)} no vale. Pon escena:<nombre>, o el nombre de un archivo, sin carpetas"
        )
    return texto


def _clave(texto: str) -> str:
    if len(clave := identificador(texto)) > MAXIMO_DE_NOMBRE:
        raise ValueError(f"pasa de {MAXIMO_DE_NOMBRE} caracteres")
    return clave


_NULO_ES_TEXTO = BeforeValidator(lambda valor: "" if valor is None else valor)
_NULO_ES_LISTA = BeforeValidator(lambda valor: [] if valor is None else valor)
Rotulo = Annotated[Texto, AfterValidator(_nombre)]
Marca = Annotated[Rotulo | None, BeforeValidator(lambda valor: None if valor == "" else valor)]
Parrafos = Annotated[Texto, _NULO_ES_TEXTO, AfterValidator(_parrafos)]
Imagen = Annotated[Texto, _NULO_ES_TEXTO, AfterValidator(_imagen)]


class Accion(Esquema):
    SINONIMOS = {"ir": ("ir_a",), "agarrar": ("tomar", "coger")}

    ir: Marca = None
    agarrar: Marca = None
    usar: Marca = None
    texto: Parrafos = ""
    habilita: "Accion | None" = None

    @model_validator(mode="after")
    def _comprobar(self) -> Self:
        if [self.ir, self.agarrar, self.usar].count(None) != 2:
            raise ValueError(
                "una acción lleva uno solo de estos campos: ir, agarrar o usar. La de salir no se "
                "escribe, porque la habitación final siempre la tiene"
            )
        if self.usar and not self.habilita:
            raise ValueError(f"falta «habilita»: la acción que se gana al usar {citar(self.usar)}")
        if not self.usar and (self.habilita or self.texto):
            raise ValueError("solo una acción de usar puede llevar «habilita» o «texto»")
        if sum(1 for eslabon in self.cadena() if eslabon.usar) > MAXIMA_CADENA:
            raise ValueError(f"encadena más de {MAXIMA_CADENA} usos")
        return self

    def cadena(self) -> Iterator["Accion"]:
        accion: Accion | None = self
        while accion:
            yield accion
            accion = accion.habilita


class Objeto(Esquema):
    nombre: Rotulo
    descripcion: Parrafos = ""


class Habitacion(Esquema):
    nombre: Rotulo
    descripcion: Parrafos = ""
    imagen: Imagen = ""
    acciones: Annotated[list[Accion], _NULO_ES_LISTA] = []


class Documento(Esquema):
    """Once valid, every mention of a room or an item is spelt as where it is defined."""

    SINONIMOS = {"habitaciones": ("salas",), "objetos": ("items", "elementos")}

    # Names the maze in players' progress, whatever it is renamed to.
    clave: Annotated[Texto, _NULO_ES_TEXTO, AfterValidator(_clave)] = ""
    nombre: Rotulo
    descripcion: Parrafos = ""
    imagen: Imagen = ""
    publicado: Booleano = False
    inicial: Marca = None
    final: Marca = None
    objetos: Annotated[list[Objeto], _NULO_ES_LISTA, Field(max_length=MAXIMO_DE_ACCIONES)] = []
    habitaciones: Annotated[list[Habitacion], Field(max_length=MAXIMO_DE_HABITACIONES)]

    @model_validator(mode="after")
    def _comprobar(self) -> Self:
        self.clave = self.clave or identificador(self.nombre)[:MAXIMO_DE_NOMBRE]
        if not self.clave:
            raise ValueError("falta «clave», y su nombre no tiene letras ni cifras de que sacarla")
        acciones = [
            (habitacion, accion)
            for habitacion in self.habitaciones
            for raiz in habitacion.acciones
            for accion in raiz.cadena()
        ]
        if len(acciones) > MAXIMO_DE_ACCIONES:
            raise ValueError(f"tiene {len(acciones)} acciones, y el máximo es {MAXIMO_DE_ACCIONES}")
        salas = _Nombres("habitaciones", (habitacion.nombre for habitacion in self.habitaciones))
        objetos = _Nombres("objetos", (objeto.nombre for objeto in self.objetos))
        for _, accion in acciones:
            accion.agarrar = accion.agarrar and objetos.definir(accion.agarrar)
        for habitacion, accion in acciones:
            donde = f"una puerta de {citar(habitacion.nombre)} lleva a"
            accion.ir = accion.ir and _sala(salas, accion.ir, donde)
            if accion.usar:
                accion.usar = objetos.buscar(accion.usar) or objetos.definir(accion.usar)
        self.inicial = self.inicial and _sala(salas, self.inicial, "la inicial es")
        self.final = self.final and _sala(salas, self.final, "la final es")
        if self.publicado and not self.jugable:
            raise ValueError("para publicarlo, marca una habitación inicial y una final")
        return self

    @classmethod
    def guardado(cls, datos: dict[str, Any]) -> "Documento":
        """What `datos()` gave, unchecked: a game must not wait for that, nor fail a newer check."""

        def accion(campos: dict[str, Any]) -> Accion:
            habilita = campos.get("habilita")
            return Accion.model_construct(**{**campos, "habilita": habilita and accion(habilita)})

        def habitacion(campos: dict[str, Any]) -> Habitacion:
            acciones = [accion(una) for una in campos.get("acciones", [])]
            return Habitacion.model_construct(**{**campos, "acciones": acciones})

        objetos = [Objeto.model_construct(**uno) for uno in datos.get("objetos", [])]
        salas = [habitacion(una) for una in datos["habitaciones"]]
        return cls.model_construct(**{**datos, "objetos": objetos, "habitaciones": salas})

    @property
    def jugable(self) -> bool:
        return bool(self.inicial and self.final)

    def ilustrados(self) -> "list[Documento | Habitacion]":
        partes: list[Documento | Habitacion] = [self, *self.habitaciones]
        return [parte for parte in partes if parte.imagen]

    def datos(self) -> dict[str, Any]:
        """Without its empty fields, so that it reads well in a file."""
        siempre = self.model_dump(include={"clave", "nombre", "publicado"})
        datos = siempre | self.model_dump(exclude_defaults=True)
        return {campo: datos[campo] for campo in Documento.model_fields if campo in datos}

    def compilar(self) -> plano.Plano:
        """Stored games hold these ids, so the order in which they are given must never change."""
        assert self.inicial and self.final
        salas = {habitacion.nombre: id for id, habitacion in enumerate(self.habitaciones, 1)}
        descripciones = {objeto.nombre: objeto.descripcion for objeto in self.objetos}
        ids = count(1)

        def traducir(accion: Accion) -> plano.Ir | plano.Agarrar | plano.Usar:
            if accion.ir:
                return plano.Ir(next(ids), salas[accion.ir])
            nombre = accion.agarrar or accion.usar or ""
            objeto = plano.Objeto(nombre, descripciones.get(nombre, ""))
            if accion.habilita:
                return plano.Usar(next(ids), objeto, traducir(accion.habilita), accion.texto)
            return plano.Agarrar(next(ids), objeto)

        habitaciones = []
        for sala in self.habitaciones:
            acciones: list[plano.Accion] = [traducir(accion) for accion in sala.acciones]
            if sala.nombre == self.final:
                acciones.append(plano.Salir(next(ids)))
            habitaciones.append(
                plano.Habitacion(
                    salas[sala.nombre], sala.nombre, tuple(acciones), sala.descripcion, sala.imagen
                )
            )
        return plano.Plano(tuple(habitaciones), salas[self.inicial], salas[self.final])


class _Nombres:
    """A maze's rooms or its items, each spelt as where it is defined."""

    def __init__(self, que: str, declarados: Iterable[str]) -> None:
        self.por_clave: dict[str, str] = {}
        self._sin_ene: defaultdict[str, set[str]] = defaultdict(set)
        nombres = list(declarados)
        for nombre in nombres:
            if clave_de(nombre) in self.por_clave:
                veces = sum(clave_de(otro) == clave_de(nombre) for otro in nombres)
                raise ValueError(
                    f"hay {veces} {que} con el nombre {citar(nombre)} (no cuentan mayúsculas "
                    "ni tildes). Deja uno o cambia los nombres"
                )
            self.definir(nombre)

    def definir(self, nombre: str) -> str:
        definido = self.por_clave.setdefault(clave_de(nombre), nombre)
        self._sin_ene[plegar(nombre)].add(definido)
        return definido

    def buscar(self, mencion: str) -> str | None:
        """A mention may mix up `n` and `ñ` where only one name fits."""
        parecidos = self._sin_ene[plegar(mencion)]
        unico = next(iter(parecidos)) if len(parecidos) == 1 else None
        return self.por_clave.get(clave_de(mencion), unico)


def _sala(salas: _Nombres, nombre: str, donde: str) -> str:
    if hallada := salas.buscar(nombre):
        return hallada
    salida = sugerir(nombre, salas.por_clave.values(), "Crea esa habitación o corrige el nombre.")
    raise ValueError(f"{donde} {citar(nombre)}, que no existe. {salida}")
