"""`battles.log`: one line for each settled battle, in the order of settlement."""

from datetime import UTC, datetime
from decimal import Decimal
from typing import Annotated, Any, Self

import orjson
from django.db import connection
from django.db.models import FilteredRelation, Q, QuerySet
from pydantic import BeforeValidator, Field, model_validator

from batallas.models import LIBRE, PRACTICA, Batalla, Participacion, Resultado
from batallas.motor.estado import LADOS, Motivo
from batallas.renombre import en_resumen
from batallas.variantes import CLASICA, VARIANTES
from entrenadores.archivos.citas import Cuentas, Identidad
from nucleo import archivos
from nucleo.archivos import Entero, Esquema, Informe, Numero, Origen, Texto, entre
from nucleo.archivos.base import MAXIMO_ID, Ids
from nucleo.archivos.diario import ArchivoDeLineas, ultimo_firme
from nucleo.archivos.esquema import mostrar, opcion, texto
from nucleo.bd import sql
from nucleo.nombres import limpiar, plegar
from nucleo.texto import renglon

ARCHIVO = "battles.log"
# Format 2 adds the `motivo` `tiempo`. In 3, a battle against a bot need not be a practice. A line
# has the lowest format whose readers understand it.
FORMATO = 3
_DE_BATALLA = ("id", "creada", "jugador1", "jugador2", "bot", "proposito", "variante")
_DE_RESULTADO = ("batalla", "fecha", "ganador", "motivo", "nodo", "duracion", "turnos", "resumen")
_DE_PARTICIPACION = ("entrenador", "batalla", "lado", "elo", "fecha")


def lineas(tras: int, cuantas: int) -> tuple[bytes, int]:
    if (ultimo := ultimo_firme(Resultado, tras)) <= tras:
        return b"", tras
    escritas = []
    for fila in _filas().filter(pk__gt=tras, pk__lte=ultimo)[:cuantas]:
        tras, id, fecha, uno, otro, ganador, motivo, nodo, duracion, turnos, resumen = fila[:11]
        bot, variante, proposito, *lados = fila[11:]
        linea = {
            "formato": 2 if motivo == Motivo.TIEMPO.value else 1,
            "id": id,
            "fecha": _en_utc(fecha).isoformat(timespec="seconds"),
            "jugadores": (uno, otro),
            "ganador": ganador or None,
            "motivo": motivo,
            "nodo": nodo,
            "duracion": round(duracion, 3),
            "turnos": turnos,
            "resumen": resumen,
            "elo": lados[:2],
            "identidades": lados[2:],
        }
        if bot:
            linea["bot"] = bot
        if variante != CLASICA.nombre:
            linea["variante"] = variante
        if proposito != _proposito_tacito(bot):
            linea["proposito"] = proposito
            if bot:
                linea["formato"] = 3
        escritas.append(orjson.dumps(linea, option=orjson.OPT_APPEND_NEWLINE))
    return b"".join(escritas), tras


def _filas() -> QuerySet[Resultado, tuple[Any, ...]]:
    suya = "batalla__participaciones"
    lados = {f"p{n}": FilteredRelation(suya, condition=Q((f"{suya}__lado", n))) for n in LADOS}
    con_lados: QuerySet[Any] = Resultado.objects.alias(**lados)
    return con_lados.order_by("pk").values_list(
        *("pk", "batalla", "fecha", "batalla__jugador1", "batalla__jugador2", "ganador", "motivo"),
        *("nodo", "duracion", "turnos", "resumen", "batalla__bot", "batalla__variante"),
        "batalla__proposito",
        *("p0__elo", "p1__elo", "p0__entrenador__identidad", "p1__entrenador__identidad"),
    )


def _proposito_tacito(bot: str) -> str:
    """That of a line which names none."""
    return PRACTICA if bot else LIBRE


def _en_utc(fecha: datetime) -> datetime:
    return fecha.astimezone(UTC) if fecha.tzinfo else fecha.replace(tzinfo=UTC)


def _fecha(valor: Any) -> datetime:
    try:
        return _en_utc(datetime.fromisoformat(texto(valor).strip())).replace(microsecond=0)
    except (ValueError, OverflowError):
        raise ValueError(f"debe ser como 2025-03-31T18:05:00Z, no {mostrar(valor)}") from None


def _motivo(valor: Any) -> str:
    return opcion(valor, [motivo.value for motivo in Motivo])


def _variante(valor: Any) -> str:
    return opcion(valor, list(VARIANTES))


Renglon = Annotated[str, BeforeValidator(lambda v: renglon(texto(v)))]
Jugador = Annotated[
    str, Field(min_length=1, max_length=24), BeforeValidator(lambda v: limpiar(texto(v)))
]


class Linea(Esquema):
    formato: Annotated[Entero, entre(1, FORMATO)] = FORMATO
    id: Annotated[Entero, entre(1, MAXIMO_ID)] | None = None
    fecha: Annotated[datetime, BeforeValidator(_fecha)]
    jugadores: tuple[Jugador, Jugador]
    ganador: Jugador | None
    motivo: Annotated[str, BeforeValidator(_motivo)] = ""
    nodo: Annotated[Renglon, Field(max_length=40)] = ""
    duracion: Annotated[Numero, entre(0, 10**10)] = Decimal(0)
    turnos: Annotated[Entero, entre(0, 32767)] = 0
    resumen: Renglon = ""
    elo: tuple[Annotated[Entero, entre(-(2**31), 2**31 - 1)] | None, ...] = ()
    bot: Annotated[Texto, Field(max_length=10)] = ""
    variante: Annotated[str, BeforeValidator(_variante)] = CLASICA.nombre
    proposito: Annotated[Renglon, Field(max_length=20)] = ""
    identidades: tuple[Identidad, Identidad] | None = None

    @model_validator(mode="after")
    def _coherente(self) -> Self:
        if self.ganador:
            iguales = [j for j in self.jugadores if plegar(j) == plegar(self.ganador)]
            if not iguales:
                raise ValueError("el ganador no es ninguno de los dos jugadores")
            self.ganador = iguales[0]
        self.motivo = self.motivo or (Motivo.VICTORIA if self.ganador else Motivo.NULA).value
        return self


@archivos.registrar
class Diario(ArchivoDeLineas[Linea]):
    """Importing restores history alone. Coins and Elo are in `trainers.dat`."""

    nombre = ARCHIVO
    orden = 90
    senas = frozenset({"batallas", "jugadores", "ganador", "turnos", "duracion", "fecha"})
    esquema = Linea
    registro = "batalla"

    def lineas(self, tras: int, cuantas: int) -> tuple[bytes, int]:
        return lineas(tras, cuantas)

    def restaurador(self, informe: Informe) -> "Restaurador":
        return Restaurador(informe)


class Restaurador:
    def __init__(self, informe: Informe) -> None:
        self._informe = informe
        self._ids = Ids(Batalla)
        self._cuentas = Cuentas()
        self._ocupados: dict[int, datetime | None] = dict(
            Batalla.objects.values_list("pk", "resultado__fecha")
        )
        columnas = "fecha", "batalla__jugador1", "batalla__jugador2"
        self._conocidas = {
            (fecha.replace(microsecond=0), uno, otro)
            for fecha, uno, otro in Resultado.objects.values_list(*columnas).iterator()
        }
        self._sin_id: list[Linea] = []

    def guardar(self, leidas: list[Linea]) -> None:
        con_id = []
        for linea in leidas:
            self._poner_los_nombres_de_hoy(linea)
            clave = (linea.fecha, *linea.jugadores)
            libre = linea.id is not None and linea.id not in self._ocupados
            propia = libre and self._informe.origen is not Origen.AJENO
            if self._ya_esta(linea) or (clave in self._conocidas and not propia):
                self._informe.igual()
            elif linea.id is not None and libre:
                self._ocupados[self._ids.apartar(linea.id)] = None
                con_id.append(linea)
            else:
                self._sin_id.append(linea)
            if self._informe.origen is not Origen.AJENO:
                self._conocidas.add(clave)
        self._insertar(con_id)

    def terminar(self) -> None:
        """New ids are given last, once every id that the file keeps is known."""
        for linea in self._sin_id:
            linea.id = self._ids.nuevo()
        self._insertar(self._sin_id)
        if self._informe.se_guarda:
            self._ids.fijar()

    def _insertar(self, nuevas: list[Linea]) -> None:
        batallas, resultados, lados = [], [], []
        for n in nuevas:
            self._informe.alta(f"batalla {n.id}")
            fecha = connection.ops.adapt_datetimefield_value(n.fecha)
            proposito = n.proposito or _proposito_tacito(n.bot)
            batallas.append((n.id, fecha, *n.jugadores, n.bot, proposito, n.variante))
            resultados.append(
                (
                    n.id,
                    fecha,
                    n.ganador or "",
                    n.motivo,
                    n.nodo,
                    float(n.duracion),
                    n.turnos,
                    n.resumen,
                )
            )
            lados += [
                (cuenta, n.id, lado, (*n.elo, None, None)[lado], fecha)
                for cuenta, lado in self._lados(n).items()
            ]
        sql.insertar(Batalla, _DE_BATALLA, batallas, tiempo_turno=0, instantanea="", semilla="")
        sql.insertar(Resultado, _DE_RESULTADO, resultados, jugadas="")
        sql.insertar(Participacion, _DE_PARTICIPACION, lados, recompensa="")

    def _lados(self, linea: Linea) -> dict[int, int]:
        """The side of each of our accounts."""
        cuentas, propio = {}, self._informe.origen is Origen.RECONSTRUCCION
        for lado in LADOS[:1] if linea.bot else LADOS:
            identidad = linea.identidades[lado] if linea.identidades else None
            cuenta = self._cuentas.por_identidad.get(identidad or "")
            # In a rebuild, `trainers.dat` may be older than the log, and have no identities.
            if cuenta is None and (not linea.identidades or (identidad and propio)):
                cuenta = self._cuentas.por_nombre.get(plegar(linea.jugadores[lado]))
            if cuenta is not None:
                cuentas[cuenta] = lado
        return cuentas

    def _poner_los_nombres_de_hoy(self, linea: Linea) -> None:
        """An older copy of the log must not bring back a name that was changed."""
        for cuenta, lado in self._lados(linea).items():
            antes, ahora = linea.jugadores[lado], self._cuentas.nombres[cuenta]
            if plegar(antes) != ahora:
                rival = linea.jugadores[1 - lado]
                linea.jugadores = (rival, ahora) if lado else (ahora, rival)
                linea.ganador = ahora if linea.ganador == antes else linea.ganador
                linea.resumen = en_resumen(linea.resumen, antes, ahora)

    def _ya_esta(self, linea: Linea) -> bool:
        """One id at one second is one battle, even if its line predates a change of name."""
        fecha = self._ocupados.get(linea.id or 0)
        misma = fecha is not None and fecha.replace(microsecond=0) == linea.fecha
        return misma and not linea.identidades
