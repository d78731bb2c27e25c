from functools import partial

from academia.analisis.informe import MOMENTOS
from academia.repaso import encargos, relato
from academia.repaso.avisos import AvisosDeAnalisis
from batallas.comandos.mirar import id_de_batalla
from nodos.conexion import ConexionDeJugador
from nucleo.comandos import comando
from nucleo.mensajes.analisis import ANALIZAR, Analisis, AnalisisPedido
from nucleo.nombres import entero_entre


@comando(
    "analizar [id_batalla] [momento=]",
    responde=ANALIZAR,
    ayuda="Explica por qué ganaste o perdiste una batalla. Sin número, la última.",
    grupo="Aprender",
    ejemplo="analizar 7",
    completa=("repeticion",),
)
async def analizar(
    jugador: ConexionDeJugador, id_batalla: str | None = None, *, momento: str | None = None
) -> AnalisisPedido:
    pedida = None if id_batalla is None else id_de_batalla(id_batalla, "historial")
    cual = None if momento is None else entero_entre("momento", momento, 1, MOMENTOS)
    quien, base = jugador.entrenador_id, jugador.nodo.base

    def leer() -> Analisis:
        partida = encargos.propia(quien, pedida)
        return relato.contar(partida, encargos.guardado(partida.batalla.pk))

    datos = await base.leer(leer)
    if not datos["listo"]:
        id = datos["id_batalla"]
        encargar = partial(encargos.encargar, quien, id)
        if not await base.escribir(encargar, de=[quien, encargos.cerrojo(id)]):
            raise encargos.fallo(id)
        jugador.nodo.parte(AvisosDeAnalisis).vigilar()
    return {**datos, "momento": cual}
