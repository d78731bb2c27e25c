"""What each student did in a period: battles from their history, and the rest from `Hecho`."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple, Self

from django.db.models import Count, Max, OuterRef, Q, QuerySet, Subquery

from batallas import balance
from batallas.models import PRACTICA, Participacion
from entrenadores import hechos
from entrenadores.models import Entrenador, Hecho
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar

Clase = Hecho.Clase
_ANOS = range(2000, 3000)


class Periodo(NamedTuple):
    """From `inicio` to just before `fin`. None leaves that end open."""

    inicio: datetime | None = None
    fin: datetime | None = None

    @classmethod
    def de_dias(cls, desde: date | None, hasta: date | None) -> Self:
        """Both days count whole, in the server's time zone."""
        if desde and hasta and desde > hasta:
            raise ErrorDeJuego(
                "argumentos_invalidos",
                "El periodo termina antes de empezar. Revisa las dos fechas.",
            )
        return cls(
            hechos.principio_de(desde) if desde else None,
            hechos.principio_de(hasta + timedelta(days=1)) if hasta else None,
        )

    @classmethod
    def pedido(cls, desde: str | None, hasta: str | None) -> Self | None:
        """As someone typed it. None if they gave neither day, not even an empty one."""
        if desde is None and hasta is None:
            return None
        return cls.de_dias(leer_dia(desde), leer_dia(hasta))

    def filtro(self, desde: str = "fecha", hasta: str = "fecha") -> Q:
        """Rows whose column `desde` is not before the period, and whose `hasta` is not after."""
        extremos = {f"{desde}__gte": self.inicio, f"{hasta}__lt": self.fin}
        return Q(**{campo: momento for campo, momento in extremos.items() if momento})


def leer_dia(texto: str | None) -> date | None:
    if not texto:
        return None
    try:
        if (dia := date.fromisoformat(texto.strip())).year in _ANOS:
            return dia
    except ValueError:
        pass
    raise ErrorDeJuego(
        "argumentos_invalidos",
        f"{citar(texto)} no vale como fecha. Escribe año, mes y día, así: 2026-03-31",
    )


class Cuenta(NamedTuple):
    logrados: int = 0
    intentados: int = 0

    def mas(self, logrados: int, intentados: int) -> "Cuenta":
        return Cuenta(self.logrados + logrados, self.intentados + intentados)


@dataclass
class Progreso:
    ultima_visita: datetime | None = None  # Up to the period's end, and maybe before its start.
    activo: bool = False  # They did more than sign in.
    batallas: Cuenta = field(default_factory=Cuenta)  # Against people.
    practicas: dict[str, Cuenta] = field(default_factory=dict)  # By difficulty.
    temas: dict[str, Cuenta] = field(default_factory=dict)
    clases: dict[str, Cuenta] = field(default_factory=dict)  # Distinct things, by `Hecho.Clase`.
    mejor_ruta: int = 0

    def de(self, clase: Hecho.Clase) -> Cuenta:
        return self.clases.get(clase, Cuenta())

    def visto(self, momento: datetime | None) -> None:
        self.ultima_visita = max(filter(None, (self.ultima_visita, momento)), default=None)


def de(cuentas: QuerySet[Entrenador], periodo: Periodo) -> dict[int, Progreso]:
    """By trainer, for each of them."""
    todos: dict[int, Progreso] = defaultdict(Progreso)
    for id, *momentos in _ultimas_visitas(cuentas, periodo):
        for momento in momentos:
            todos[id].visto(momento)
    for id, proposito, bot, ganadas, jugadas in _batallas(cuentas, periodo):
        suyo = todos[id]
        suyo.activo = True
        if proposito == PRACTICA:
            suyo.practicas[bot] = Cuenta(ganadas, jugadas)
        elif not bot:
            suyo.batallas = suyo.batallas.mas(ganadas, jugadas)
    for id, clase, tema, logrados, intentados, mejor in _hechos(cuentas, periodo):
        suyo = todos[id]
        suyo.activo = True
        suyo.clases[clase] = suyo.de(clase).mas(logrados, intentados)
        if clase == Clase.PROBLEMA:
            suyo.temas[tema] = Cuenta(logrados, intentados)
        elif clase == Clase.RUTA:
            suyo.mejor_ruta = mejor
    return todos


def _ultimas_visitas(cuentas: QuerySet[Entrenador], periodo: Periodo) -> QuerySet[Any]:
    """Each kind's last, which its index gives at once. A page left open signs in only once."""
    hasta = Periodo(fin=periodo.fin).filtro() & Q(entrenador=OuterRef("pk"))
    fuentes: list[QuerySet[Any]] = [Participacion.objects.filter(hasta)]
    fuentes += [Hecho.objects.filter(hasta, clase=clase) for clase in Clase]
    ultimas = (Subquery(fuente.order_by("-fecha").values("fecha")[:1]) for fuente in fuentes)
    return cuentas.values_list("pk", *ultimas)


def _batallas(cuentas: QuerySet[Entrenador], periodo: Periodo) -> QuerySet[Any]:
    decididas = Participacion.objects.filter(
        periodo.filtro(),
        entrenador__in=cuentas,
        batalla__resultado__anulada=False,
        batalla__resultado__ganador__gt="",
    )
    return decididas.values_list("entrenador", "batalla__proposito", "batalla__bot").annotate(
        ganadas=Count("pk", filter=balance.GANADA), jugadas=Count("pk")
    )


def _hechos(cuentas: QuerySet[Entrenador], periodo: Periodo) -> QuerySet[Any]:
    clases = [clase for clase in Clase if clase != Clase.VISITA]
    suyos = Hecho.objects.filter(periodo.filtro(), entrenador__in=cuentas, clase__in=clases)
    return suyos.values_list("entrenador", "clase", "tema").annotate(
        logrados=Count("clave", distinct=True, filter=Q(valor__gt=0)),
        intentados=Count("clave", distinct=True),
        mejor=Max("valor"),
    )
