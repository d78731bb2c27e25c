"""The route's part of `academia.dat`. It only moves forward: a battle that was played stands."""

from collections import defaultdict
from typing import Annotated, Any, Self

import orjson
from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from academia.archivos.problemas import Dia
from academia.archivos.seccion import Seccion
from academia.models.ruta import DiaDeRuta, IntentoDeRuta
from academia.ruta import dias, formato, intentos, tabla
from academia.ruta.avance import VIDAS, Avance, lunes_de
from academia.ruta.trazado import ETAPAS, PRESTADOS, Giro
from entrenadores import efectos
from entrenadores.archivos.citas import Cita, Cuentas
from entrenadores.archivos.esquemas import Estadistica, Precision, Prioridad, Rareza, Tipo, Usos
from entrenadores.archivos.esquemas import factor as leer_factor
from entrenadores.fichas import MAXIMO_DE_MOVIMIENTOS
from entrenadores.models.catalogo import MAXIMO_DE_ESTADISTICA
from entrenadores.reglas import TAMANO_DE_EQUIPO
from nucleo.archivos import Booleano, Entero, Esquema, Informe, Nombre, Texto, entre, validos
from nucleo.nombres import citar


def _distintas(cuantas: int) -> AfterValidator:
    def comprobar(especies: list[str]) -> list[str]:
        if not len(especies) == len(set(especies)) == cuantas:
            raise ValueError(f"deben ser {cuantas} especies distintas")
        return especies

    return AfterValidator(comprobar)


_Equipo = Annotated[
    list[Nombre],
    BeforeValidator(lambda valor: valor.split(",") if isinstance(valor, str) else valor),
    _distintas(TAMANO_DE_EQUIPO),
]


class _Intento(Esquema):
    dia: Dia
    etapa: Annotated[Entero, entre(0, ETAPAS)]
    vidas: Annotated[Entero, entre(0, VIDAS)]
    equipo: _Equipo
    puede_cambiar: Booleano = False

    @model_validator(mode="after")
    def _en_una_semana_entera(self) -> Self:
        if not 1 < self.dia.year < 9999:
            raise ValueError(f"el día {self.dia} queda demasiado lejos")
        return self

    def avance(self) -> Avance:
        tras_ganar = self.puede_cambiar and 0 < self.etapa < ETAPAS and self.vidas > 0
        return Avance(tuple(self.equipo), self.etapa, self.vidas, tras_ganar)


class _Historial(Cita):
    dias: list[_Intento] = []


class Rutas(Seccion[list[_Historial]]):
    nombre = "rutas"

    def exportar(self) -> list[Any]:
        cuentas = defaultdict(list)
        filas = IntentoDeRuta.objects.order_by("entrenador_id", "dia").values_list(
            *("entrenador__username", "entrenador__identidad"),
            *("dia", "etapas", "vidas", "equipo", "puede_cambiar"),
        )
        for usuario, identidad, dia, etapa, vidas, equipo, puede_cambiar in filas:
            cuentas[usuario, identidad].append(
                {"dia": str(dia), "etapa": etapa, "vidas": vidas, "equipo": ",".join(equipo)}
                | ({"puede_cambiar": True} if puede_cambiar else {})
            )
        return [
            {"usuario": usuario, "identidad": identidad, "dias": suyos}
            for (usuario, identidad), suyos in cuentas.items()
        ]

    def leer(self, crudos: list[Any], informe: Informe) -> list[_Historial]:
        return validos(_Historial, crudos, "rutas de", "usuario", informe)

    def aplicar(self, leido: list[_Historial], cuentas: Cuentas, informe: Informe) -> None:
        for historial in leido:
            donde = f"rutas de {citar(historial.usuario)}"
            if (id := cuentas.resolver(historial, donde, informe)) is not None:
                _sumar(id, historial, donde, informe)


def _sumar(entrenador_id: int, historial: _Historial, donde: str, informe: Informe) -> None:
    guardados = {i.dia: i for i in IntentoDeRuta.objects.filter(entrenador=entrenador_id)}
    tenia, tocados = bool(guardados), []
    for escrito in historial.dias:
        intento, avance = guardados.get(escrito.dia), escrito.avance()
        if intento is None:
            intento = IntentoDeRuta(entrenador_id=entrenador_id, dia=escrito.dia)
        elif intento.batalla_id or not avance.sigue_a(intentos.avance_de(intento)):
            continue
        intentos.guardar(intento, avance)
        guardados[escrito.dia] = intento
        tocados.append(escrito.dia)
    for lunes in set(map(lunes_de, tocados)):
        tabla.sumar_la_semana(entrenador_id, lunes)
    if not tocados:
        informe.igual()
    elif tenia:
        informe.cambio(donde, f"{len(tocados)} al día")
    else:
        informe.alta(donde)


class _Movimiento(Esquema):
    nombre: Nombre
    tipo: Tipo
    poder: Annotated[Entero, entre(0, MAXIMO_DE_ESTADISTICA)]
    precision: Precision
    prioridad: Prioridad
    usos: Usos | None
    efectos: Annotated[Texto, AfterValidator(efectos.normalizar)]


class _Especie(Esquema):
    especie: Nombre
    tipos: Annotated[list[Tipo], Field(min_length=1, max_length=2)]
    rareza: Rareza
    base: Annotated[list[Estadistica], Field(min_length=4, max_length=4)]
    movimientos: Annotated[list[Nombre], Field(min_length=1, max_length=MAXIMO_DE_MOVIMIENTOS)]


class _Trazado(Esquema):
    formato: Annotated[Entero, entre(1, formato.FORMATO)]
    dia: Dia
    giro: Giro
    tipo: Texto
    prestados: Annotated[list[Nombre], _distintas(PRESTADOS)]
    rivales: Annotated[list[_Equipo], Field(min_length=ETAPAS, max_length=ETAPAS)]
    especies: list[_Especie]
    movimientos: list[_Movimiento]
    tabla: dict[Tipo, dict[Tipo, Annotated[float, BeforeValidator(leer_factor)]]]

    @model_validator(mode="after")
    def _completo(self) -> Self:
        especies = {*self.prestados, *(nombre for equipo in self.rivales for nombre in equipo)}
        movimientos = {nombre for especie in self.especies for nombre in especie.movimientos}
        especies -= {especie.especie for especie in self.especies}
        movimientos -= {movimiento.nombre for movimiento in self.movimientos}
        if faltan := especies | movimientos:
            raise ValueError(f"nombra a {citar(min(faltan))}, y no lo describe")
        return self


class DiasDeRuta(Seccion[list[_Trazado]]):
    """A day that this server has already laid out stays as it is."""

    nombre = "dias_de_ruta"

    def exportar(self) -> list[Any]:
        textos = DiaDeRuta.objects.order_by("dia").values_list("trazado", flat=True)
        return list(map(orjson.loads, textos))

    def leer(self, crudos: list[Any], informe: Informe) -> list[_Trazado]:
        return validos(_Trazado, crudos, "ruta del", "dia", informe)

    def aplicar(self, leido: list[_Trazado], cuentas: Cuentas, informe: Informe) -> None:
        for escrito in leido:
            if DiaDeRuta.objects.filter(pk__gte=escrito.dia).exists():
                informe.igual()
            else:
                dias.guardar(formato.leer(escrito.model_dump(mode="json")))
                informe.alta(f"ruta del {escrito.dia}")
