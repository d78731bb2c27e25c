"""What each kind of task asks for, in words, and the console's line that starts it."""

from collections.abc import Collection
from functools import cached_property

from academia.problemas.temario import LECCIONES, TEMAS
from aulas.actos import contar
from aulas.models import Tarea
from laberintos.models import Laberinto
from nucleo.nombres import PALABRAS_DEL_JUEGO, citar, enumerar

Clase = Tarea.Clase


class Metas:
    """Make one for each reply: it reads the mazes once, and only if a task names one."""

    @cached_property
    def laberintos(self) -> dict[str, tuple[int, str]]:
        """Each published one's id and name, by key."""
        filas = Laberinto.objects.filter(publicado=True).values_list("clave", "pk", "nombre")
        return {clave: (id, nombre) for clave, id, nombre in filas}

    def posible(self, tarea: Tarea) -> bool:
        """False while its maze is deleted or unpublished. Nobody owes it meanwhile."""
        return tarea.clase != Clase.LABERINTO or tarea.objetivos[0] in self.laberintos

    def enunciado(self, tarea: Tarea) -> str:
        objetivos = tarea.objetivos
        match tarea.clase:
            case Clase.LECCIONES:
                cuales = enumerar(citar(LECCIONES[clave].titulo) for clave in objetivos)
                return f"Termina {'las lecciones' if objetivos[1:] else 'la lección'} {cuales}"
            case Clase.PROBLEMAS:
                tema = f" de {citar(TEMAS[objetivos[0]])}" if objetivos else ""
                return f"Resuelve {contar(tarea.meta, 'problema')}{tema}"
            case Clase.PRACTICA:
                bot, variante = (PALABRAS_DEL_JUEGO.get(c, c) for c in (*objetivos, tarea.variante))
                return f"Vence al bot {bot} en la variante {variante}"
            case Clase.RUTA:
                return f"Gana {contar(tarea.meta, 'etapa')} de la ruta en un día"
            case Clase.LABERINTO if self.posible(tarea):
                return f"Escapa del laberinto {citar(self.laberintos[objetivos[0]][1])}"
            case Clase.LABERINTO:
                return "Escapa de un laberinto que ya no está publicado"
        return "Entrega un bot en el taller"

    def objetivo(self, tarea: Tarea, logrados: Collection[str]) -> str | None:
        """What to start next: a lesson's key, a theme, a bot's difficulty or a maze's id."""
        if tarea.clase == Clase.LABERINTO:
            return str(self.laberintos[tarea.objetivos[0]][0]) if self.posible(tarea) else None
        return next((clave for clave in tarea.objetivos if clave not in logrados), None)


def orden(tarea: Tarea, objetivo: str | None) -> str | None:
    """None for a bot, which is handed in on the workshop's page."""
    match tarea.clase:
        case Clase.LECCIONES:
            return f"aprender {objetivo}"
        case Clase.PROBLEMAS:
            return f"problema tema={objetivo}" if objetivo else "problema"
        case Clase.PRACTICA:
            return f"practicar {objetivo} variante={tarea.variante}"
        case Clase.RUTA:
            return "ruta"
        case Clase.LABERINTO:
            return f"laberinto jugar {objetivo}"
    return None
