from functools import partial

from academia.dia import hoy
from academia.ruta import dias, intentos, presentacion, tabla
from academia.ruta.trazado import Trazado
from nodos.conexion import ConexionDeJugador
from nucleo.comandos import Sesion, comando
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.ruta import (
    RUTA,
    RUTA_CAMBIAR,
    RUTA_EMPEZAR,
    RUTA_SEGUIR,
    RUTA_TABLA,
    EtapaIniciada,
    Ruta,
    TablaDeRuta,
)
from nucleo.nombres import citar, una_de

GRUPO = "Ruta del día"


@comando(
    "ruta",
    responde=RUTA,
    ayuda="Muestra la ruta de hoy: siete rivales, tres vidas y un solo intento.",
    grupo=GRUPO,
)
async def ruta(jugador: ConexionDeJugador) -> Ruta:
    """Only the day's first look writes."""
    base, dia = jugador.nodo.base, hoy()
    trazado = await base.leer(partial(dias.guardado, dia))
    trazado = trazado or await base.escribir(partial(dias.fijar, dia), de=[dias.CERROJO])
    return await base.leer(partial(presentacion.describir, jugador.entrenador_id, trazado))


@comando(
    "ruta empezar <a,b,c> [dia=]",
    responde=RUTA_EMPEZAR,
    ayuda="Empieza tu intento de hoy con tres especies, prestadas o tuyas.",
    grupo=GRUPO,
    ejemplo="ruta empezar 1,2,pikachu",
    completa=("lista_de_ruta",),
    resto=True,
)
def empezar(sesion: Sesion, equipo: str, *, dia: str = "") -> Ruta:
    trazado = _de_hoy(dia)
    escritos = equipo.split(",") if "," in equipo else equipo.split()
    intentos.empezar(sesion.entrenador_id, trazado, [e.strip() for e in escritos if e.strip()])
    return presentacion.describir(sesion.entrenador_id, trazado)


@comando(
    "ruta seguir [primero]",
    responde=RUTA_SEGUIR,
    ayuda="Empieza la siguiente batalla de tu ruta. Puedes decir cuál de los tuyos sale primero.",
    grupo=GRUPO,
    completa=("equipo_de_ruta",),
    resto=True,
)
def seguir(jugador: ConexionDeJugador, primero: str | None = None) -> EtapaIniciada:
    return intentos.seguir(jugador.nodo, jugador.entrenador_id, jugador.usuario, _de_hoy(), primero)


@comando(
    "ruta cambiar <mio> <suyo>",
    responde=RUTA_CAMBIAR,
    ayuda="Tras una victoria, cambia uno de tu equipo de la ruta por uno de los que venciste.",
    grupo=GRUPO,
    ejemplo="ruta cambiar pidgey onix",
    completa=("equipo_de_ruta", "ofrecido_en_ruta"),
)
def cambiar(sesion: Sesion, mio: str, suyo: str) -> Ruta:
    trazado = _de_hoy()
    intentos.cambiar(sesion.entrenador_id, trazado, mio, suyo)
    return presentacion.describir(sesion.entrenador_id, trazado)


@comando(
    "ruta tabla [dia|semana] [grupo=] [pagina=1]",
    responde=RUTA_TABLA,
    ayuda="Muestra quién llegó más lejos hoy, o en sus tres mejores días de la semana. La de tu "
    "clase, con grupo=mio.",
    grupo=GRUPO,
    ejemplo="ruta tabla semana grupo=mio",
    completa=("dia|semana",),
    lectura=True,
)
def ver_tabla(
    sesion: Sesion, periodo: str = "dia", *, grupo: str = "", pagina: str = "1"
) -> TablaDeRuta:
    periodo = una_de("periodo", periodo, tabla.PERIODOS)
    return tabla.leer(sesion.entrenador_id, hoy(), periodo, grupo, pagina)


def _de_hoy(visto: str = "") -> Trazado:
    """With `visto`, a team that was picked before midnight starts no route that nobody has seen."""
    dia = hoy()
    if visto and visto != dia.isoformat():
        raise ErrorDeJuego(
            "otro_dia", f"La ruta de hoy es la del {dia}, no {citar(visto)}. Mírala con: ruta", 409
        )
    return dias.fijar(dia)
