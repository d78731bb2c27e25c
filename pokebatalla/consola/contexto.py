"""What a painter may know besides the message that it draws."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from nucleo.mensajes.firma import Vacio
from nucleo.mensajes.general import SituacionEnBatalla, SituacionSinBatalla
from nucleo.mensajes.tareas import Hoy
from pokebatalla.consola.marcador import Marcador


@dataclass
class Contexto:
    # Who is signed in, or "".
    usuario: str = ""
    # The node's address, such as `http://127.0.0.1:8000`, to which a page's path is added.
    servidor: str = ""
    # Columns to draw in: the terminal's, and never more than 80.
    ancho: int = 80
    # False when the commands come from a pipe.
    interactivo: bool = False
    # The line that the reply answers. Empty for an event, and for a line that holds a secret.
    linea: str = ""
    # The next step, shown above the prompt. Each command clears it, and its painter may set it.
    consejo: str = ""
    # What an area keeps between messages, under its own name. Emptied when the trainer changes.
    memoria: dict[str, Any] = field(default_factory=dict)
    # The command that `mas` runs: the next page of the last list, or "".
    continuacion: str = ""
    # The command that a bare number completes, outside a Pokémon battle.
    atajo: str = "ataque"
    # The line that each letter runs, while a position that is no live battle is on show.
    respuestas: dict[str, str] = field(default_factory=dict)
    marcador: Marcador = field(default_factory=Marcador)
    # The `datos` of `estado`, which the console asks for unseen whenever they may have changed.
    situacion: SituacionSinBatalla | SituacionEnBatalla | Vacio = field(default_factory=Vacio)
    # The `datos` of `hoy` as last read, which the next reading is compared with.
    hoy: Hoy | None = None
    # The species of the trainer's best three, while they wait in a room with no team.
    mejores: list[str] = field(default_factory=list)
    # Each pack's price as the player was last shown it. A purchase is held to it.
    precios: dict[str, int] = field(default_factory=dict)
    # The lines of chat that have been drawn since signing in, by who said what.
    charla: Counter[tuple[str, str]] = field(default_factory=Counter)
    # The command that `si` runs, if it is the very next line: the answer to a `Pregunta`.
    por_confirmar: str = ""

    @property
    def donde(self) -> str:
        """`libre`, `sala`, `buscando`, `espectando` or `batalla`, or "" if it is not known."""
        return self.situacion["situacion"] if "usuario" in self.situacion else ""
