"""A whole battle in memory, in any variant, with no server. Pure."""

from collections.abc import Sequence

from batallas import reglamentos
from batallas.motor import registro
from batallas.motor.estado import Desenlace, Instantanea, Jugada, Posicion
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.batalla import VistaConSucesos
from nucleo.mensajes.sucesos import DatosDeSuceso
from nucleo.nombres import citar, plegar

ORDENES = ("ataque", "cambiar", "pasar", "elegir")


class Combate:
    """The same snapshot, seed and lines give the same views and the same log as on a server."""

    def __init__(
        self, instantanea: Instantanea, semilla: str, jugadores: Sequence[str] = ("uno", "otro")
    ) -> None:
        self.reglamento = reglamentos.de(instantanea)
        self.presentador = self.reglamento.presentador(instantanea, jugadores)
        self.semilla = semilla
        self.estado: Posicion = self.reglamento.inicial(instantanea)
        self.sucesos: list[DatosDeSuceso] = []  # Of the last turn resolved.
        self.jugadas = ""
        self._elecciones = reglamentos.sin_elegir(self.estado)

    @property
    def desenlace(self) -> Desenlace | None:
        return self.estado.desenlace

    def pendientes(self) -> list[int]:
        """The sides that have yet to choose in the open turn. None once it has ended."""
        if self.desenlace:
            return []
        return [lado for lado, eleccion in enumerate(self._elecciones) if eleccion is None]

    def vista(self, lado: int) -> VistaConSucesos:
        """The view, with `sucesos`, that the open turn's event gives this side online."""
        return {**self.presentador.vista(self.estado, lado), "sucesos": self.sucesos}

    def leer(self, lado: int, linea: str) -> Jugada:
        """The choice that a line names. It raises the `ErrorDeJuego` that a player would get."""
        nombre, _, argumento = plegar(linea).partition(" ")
        if nombre not in ORDENES:
            raise ErrorDeJuego(
                "orden_desconocida", f"{citar(linea)} no es una acción. Elige una de `acciones`."
            )
        return self.reglamento.leer_orden(self.estado, lado, nombre, argumento)

    def elegir(self, lado: int, eleccion: str | Jugada) -> None:
        """Hold a side's choice. The turn resolves once nobody is left to choose."""
        jugada = self.leer(lado, eleccion) if isinstance(eleccion, str) else eleccion
        if lado not in self.pendientes():
            raise ErrorDeJuego("ya_elegiste", "No tienes nada más que elegir en este turno.")
        uno, otro = self._elecciones
        uno, otro = self._elecciones = (jugada, otro) if lado == 0 else (uno, jugada)
        self.jugadas = registro.anotar(self.jugadas, self.estado.turno, self._elecciones)
        if uno and otro:
            self.estado, sucesos = self.reglamento.jugar(self.estado, (uno, otro), self.semilla)
            self.sucesos = self.presentador.sucesos(sucesos)
            self._elecciones = reglamentos.sin_elegir(self.estado)
