"""The records of `torneos.dat`."""

from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from batallas.encuentros.salas import TIEMPO_MAXIMO, TIEMPO_MINIMO
from batallas.motor.limite import LIMITE_MAXIMO
from batallas.variantes import VARIANTES
from entrenadores.archivos.citas import Cita, Identidad
from nucleo.archivos import Entero, Esquema, Texto, entre
from nucleo.archivos.base import MAXIMO_ID
from nucleo.archivos.esquema import Fecha, opcion, texto
from nucleo.texto import renglon
from torneos.models import LARGO_DE_NOMBRE
from torneos.organizacion import MAXIMO_DE_MINUTOS, MAXIMO_DE_PAUSA, MAXIMO_DE_RONDAS
from torneos.reglas import formato1
from torneos.reglas.cuadro import (
    MAXIMO_DE_CRUCES,
    MAXIMO_DE_JUGADORES,
    Estado,
    Motivo,
    Plaza,
    Sistema,
)


def _una_de(opciones: Iterable[str]) -> BeforeValidator:
    validas = [str(valida) for valida in opciones]
    return BeforeValidator(lambda valor: opcion(valor, validas))


Linea = Annotated[
    str,
    Field(min_length=1, max_length=LARGO_DE_NOMBRE),
    BeforeValidator(lambda valor: renglon(texto(valor))),
]
Id = Annotated[Entero, entre(1, MAXIMO_ID)]
Siembra = Annotated[Entero, entre(1, 10**9)]
Ronda = Annotated[Entero, entre(1, MAXIMO_DE_RONDAS)]


class InscritoEscrito(Esquema):
    siembra: Siembra
    usuario: Texto | None = None  # None for an account that was deleted.
    identidad: Identidad = None
    puntos: Entero = 0  # For whoever reads the file. The pairings decide them.
    plaza: Annotated[Plaza, _una_de(Plaza)] = Plaza.ACTIVO
    # Once it has finished.
    puesto: Annotated[Entero, entre(1, MAXIMO_DE_JUGADORES + 1)] | None = None
    desempate: Annotated[Entero, entre(0, MAXIMO_DE_CRUCES**2)] = 0
    podio: bool = False


class CruceEscrito(Esquema):
    ronda: Ronda
    mesa: Annotated[Entero, entre(0, MAXIMO_DE_CRUCES)]
    uno: Siembra
    otro: Siembra | None = None
    gana: Siembra | None = None
    motivo: Annotated[Motivo, _una_de(Motivo)] | None = None  # None while it is undecided.
    batalla: Id | None = None
    falto_uno: bool = False
    falto_otro: bool = False
    regalado: bool = False

    @model_validator(mode="after")
    def _coherente(self) -> Self:
        if self.uno == self.otro or self.gana not in (None, self.uno, self.otro):
            raise ValueError("uno y otro deben ser distintos, y gana debe ser uno de los dos")
        if self.otro is None and self.motivo is Motivo.INTERRUMPIDO:
            self.gana = None
        elif self.otro is None:
            self.gana, self.motivo = self.uno, Motivo.DESCANSO
        elif self.gana and self.motivo is None:
            self.motivo = Motivo.CORREGIDO
        return self


class TorneoEscrito(Esquema):
    id: Id
    identidad: Identidad = None
    nombre: Linea
    organizador: Cita | None = None
    grupo: Linea | None = None
    sistema: Annotated[Sistema, _una_de(Sistema)]
    variante: Annotated[str, _una_de(VARIANTES)]
    rondas: Ronda | None = None
    minutos: Annotated[Entero, entre(1, MAXIMO_DE_MINUTOS)] | None = None
    tiempo_turno: Annotated[Entero, entre(TIEMPO_MINIMO, TIEMPO_MAXIMO)]
    pausa: Annotated[Entero, entre(0, MAXIMO_DE_PAUSA)]
    limite: Annotated[Entero, entre(0, LIMITE_MAXIMO)] = 0
    liga: bool = False
    estado: Annotated[Estado, _una_de(Estado)]
    creado: Fecha
    desde: Fecha
    hasta: Fecha | None = None
    inscritos: Annotated[list[InscritoEscrito], Field(max_length=MAXIMO_DE_JUGADORES)] = []
    cruces: Annotated[list[CruceEscrito], Field(max_length=MAXIMO_DE_CRUCES)] = []

    @model_validator(mode="after")
    def _coherente(self) -> Self:
        siembras = {inscrito.siembra for inscrito in self.inscritos}
        if len(siembras) < len(self.inscritos):
            raise ValueError("dos inscritos tienen la misma siembra")
        if sueltas := {s for c in self.cruces for s in (c.uno, c.otro) if s} - siembras:
            raise ValueError(f"un cruce nombra la siembra {min(sueltas)}, que no es de nadie")
        mesas = [(cruce.ronda, cruce.mesa) for cruce in self.cruces]
        if mesas != sorted(set(mesas)):
            raise ValueError("los cruces deben ir por ronda y mesa, sin repetir ninguna")
        continuo = self.sistema is Sistema.CONTINUO
        empezado = self.estado in (Estado.EN_CURSO, Estado.PAUSADO)
        if continuo != bool(self.minutos) or (empezado and continuo != bool(self.hasta)):
            raise ValueError("minutos y hasta son del sistema continuo, que los necesita")
        if not continuo and (empezado or mesas) and (self.rondas or 0) < max([(1, 0), *mesas])[0]:
            raise ValueError("rondas debe llegar al menos a la del último cruce")
        if self.cruces and self.estado is Estado.INSCRIPCION:
            raise ValueError("un torneo en inscripción no tiene cruces")
        con_puesto = [inscrito.puesto is not None for inscrito in self.inscritos]
        if any(con_puesto) and not (all(con_puesto) and self.estado is Estado.TERMINADO):
            raise ValueError("puesto es de un torneo terminado, y lo tienen todos sus inscritos")
        if self.estado is Estado.TERMINADO and not any(con_puesto):
            self._poner_los_puestos_del_formato_1()
        return self

    def _poner_los_puestos_del_formato_1(self) -> None:
        plazas = {inscrito.siembra: inscrito.plaza.value for inscrito in self.inscritos}
        cruces = [
            formato1.Cruce(c.ronda, c.uno, c.otro, c.gana, c.motivo or Motivo.INTERRUMPIDO)
            for c in self.cruces
        ]
        lugares = formato1.lugares(self.sistema, plazas, cruces)
        for inscrito in self.inscritos:
            inscrito.puesto, inscrito.desempate, inscrito.podio = lugares[inscrito.siembra]
