"""What a trainer has tried, what to offer next, and the day's prize."""

from collections.abc import Collection, Sequence
from datetime import date

from academia.dia import hoy
from academia.models.problemas import Respuesta, Resultado
from academia.problemas import coleccion
from academia.problemas.coleccion import Problema
from entrenadores import hechos, monedero
from entrenadores.models import Logro
from nucleo.mensajes.problemas import MarcaDeProblema

PREMIO = 30
_JUEGO = "problema_del_dia"  # Of the `Logro`, whose key is the day, and of the ledger's entry.


class Progreso:
    """One trainer's record as it stands on one day, from one query."""

    def __init__(
        self, entrenador_id: int, dia: date, solo: Collection[Problema] | None = None
    ) -> None:
        """With `solo`, it knows of no other problem."""
        self.entrenador_id, self.dia = entrenador_id, dia
        self.del_dia = coleccion.del_dia(dia)
        self.ultima_vez: dict[int, date] = {}
        self.resueltos: set[int] = set()
        self.de_hoy: dict[int, str] = {}
        filas = Respuesta.objects.filter(entrenador_id=entrenador_id).order_by("dia")
        if solo is not None:
            filas = filas.filter(problema__in=[problema.id for problema in solo])
        for id, cuando, resultado in filas.values_list("problema", "dia", "resultado"):
            self._apuntar(id, cuando, resultado)

    def marca(self, problema: Problema) -> MarcaDeProblema:
        """The day's problem is new each time that it comes round."""
        id = problema.id
        intentado, resuelto = id in self.ultima_vez, id in self.resueltos
        if problema == self.del_dia:
            intentado = id in self.de_hoy
            resuelto = intentado and self.de_hoy[id] != Resultado.FALLADO
        return {"id_problema": str(id), "intentado": intentado, "resuelto": resuelto}

    def cuantos(self, problemas: Sequence[Problema]) -> int:
        """How many of them are solved."""
        return sum(problema.id in self.resueltos for problema in problemas)

    def premio(self, problema: Problema) -> int:
        """What a right answer would pay now."""
        if problema != self.del_dia or problema.id in self.de_hoy:
            return 0
        cobrados = Logro.objects.filter(entrenador_id=self.entrenador_id, juego=_JUEGO)
        return 0 if cobrados.filter(clave=self.dia.isoformat()).exists() else PREMIO

    def siguiente(self, tema: str | None) -> Problema:
        """One that was never tried, or else one not tried today: unsolved and old ones first."""
        if tema is None and self.del_dia.id not in self.de_hoy:
            return self.del_dia
        return min(
            (p for p in coleccion.hacia_atras(self.dia) if tema in (None, p.tema)),
            key=lambda p: (
                p.id in self.de_hoy,
                p.id in self.resueltos,
                self.ultima_vez.get(p.id, date.min),
            ),
        )

    def pendiente(self, leccion: str, tras: Problema) -> Problema | None:
        """The lesson's next position that is unsolved, going round from `tras`."""
        suyos = coleccion.de_la_leccion(leccion)
        puesto = suyos.index(tras)
        otros = (*suyos[puesto + 1 :], *suyos[:puesto])
        return next((problema for problema in otros if problema.id not in self.resueltos), None)

    def anotar(self, problema: Problema, correcto: bool) -> int:
        """Record a try, and return the coins that it pays. It needs the trainer's lock."""
        monedas = self.premio(problema) if correcto else 0
        if monedas:
            monedero.premiar_una_vez(self.entrenador_id, _JUEGO, self.dia.isoformat(), monedas)
        fila = {"entrenador_id": self.entrenador_id, "problema": problema.id, "dia": self.dia}
        antes = self.de_hoy.get(problema.id)
        if antes is None:
            resultado = Resultado.ACERTADO if correcto else Resultado.FALLADO
            Respuesta.objects.create(**fila, resultado=resultado)
            self._apuntar(problema.id, self.dia, resultado)
        elif correcto and antes == Resultado.FALLADO:
            Respuesta.objects.filter(**fila).update(resultado=Resultado.CORREGIDO)
            self._apuntar(problema.id, self.dia, Resultado.CORREGIDO)
        if problema.leccion is None:
            if antes is None:
                hecho = hechos.Problema(str(problema.id), problema.tema, correcto)
                hechos.anotar(self.entrenador_id, hecho)
        else:
            terminada = correcto and self.pendiente(problema.leccion, problema) is None
            hechos.anotar(self.entrenador_id, hechos.Leccion(problema.leccion, terminada))
        return monedas

    def _apuntar(self, id: int, cuando: date, resultado: str) -> None:
        self.ultima_vez[id] = cuando
        if resultado != Resultado.FALLADO:
            self.resueltos.add(id)
        if cuando == self.dia:
            self.de_hoy[id] = resultado


def del_dia(entrenador_id: int) -> MarcaDeProblema:
    """Whether this trainer has tried today's problem, and solved it."""
    dia = hoy()
    problema = coleccion.del_dia(dia)
    return Progreso(entrenador_id, dia, [problema]).marca(problema)
