"""A real Pokémon Showdown server, installed from npm outside the repository and kept offline."""

import subprocess
from pathlib import Path
from typing import Any

import orjson
from websockets.asyncio.client import ClientConnection

from benchmarks.carga.ajeno import ServidorAjeno
from benchmarks.carga.medida import abrir

VERSION = "0.11.11"
FORMATO = "gen1customgame"
# Our benchmark's teams at level 10, each with four damaging moves of the first generation.
_MOVIMIENTOS = (
    {
        "charmander": "ember,scratch,firepunch,slash",
        "pikachu": "thundershock,quickattack,thunderpunch,swift",
        "pidgey": "gust,quickattack,wingattack,tackle",
    },
    {
        "bulbasaur": "vinewhip,tackle,razorleaf,acid",
        "squirtle": "watergun,tackle,bubblebeam,bite",
        "geodude": "rockthrow,tackle,rockslide,strength",
    },
)
EQUIPOS = ["]".join(f"{e}||||{m}||||||10|" for e, m in equipo.items()) for equipo in _MOVIMIENTOS]
_AJUSTES = """
Object.assign(exports, require("./config-example.js"), {
    port: %d, bindaddress: "127.0.0.1", loginserver: "http://127.0.0.1:9/",
    noNetRequests: true, noguestsecurity: true, nothrottle: true, noipchecks: true,
    remoteladder: false, dnsbl: false, backdoor: false, repl: false, watchconfig: false,
    reportbattles: false, reportjoins: false,
});
for (const name in exports.subprocesses) exports.subprocesses[name] = 0;
Object.assign(exports.subprocesses, {network: 1, simulator: 1});
"""


def instalar(destino: Path) -> Path:
    """The package's folder. This is the only step that needs the network."""
    paquete = destino / "node_modules" / "pokemon-showdown"
    if not paquete.exists():
        destino.mkdir(parents=True, exist_ok=True)
        opciones = ["--prefix", str(destino), "--ignore-scripts", "--omit=optional"]
        subprocess.run(["npm", "install", f"pokemon-showdown@{VERSION}", *opciones], check=True)
    registros = [f"logs/{n}" for n in ("repl", "chat", "modlog", "ladderip", "tickets")]
    for carpeta in (*registros, "config/chat-plugins", "config/ladders", "config/avatars"):
        (paquete / carpeta).mkdir(parents=True, exist_ok=True)
    (paquete / "config/hosts.csv").write_text("RANGE,127.0.0.0,127.255.255.255,localhost/res\n")
    descarga = paquete / "dist/server/ip-tools.js"  # It would fetch a list at every start.
    descarga.write_text(descarga.read_text().replace("void IPTools.updateTorRanges();", ""))
    return paquete


class Jugador:
    def __init__(self, ws: ClientConnection, nombre: str) -> None:
        self.ws, self.nombre = ws, nombre
        self.sala = ""
        self.pedido: dict[str, Any] = {}  # What it is asked. Empty once the battle ends.

    async def esperar(self, texto: str) -> None:
        while texto not in (mensaje := str(await self.ws.recv())):
            if "|popup|" in mensaje or "|nametaken|" in mensaje:
                raise RuntimeError(mensaje)

    async def resultado(self) -> None:
        """Wait for what happened and for the next request, which come apart, or for the end."""
        hay_pedido = hay_relato = False
        while not (hay_pedido and hay_relato):
            sala, _, cuerpo = str(await self.ws.recv()).partition("\n")
            if cuerpo.startswith("|request|{"):
                self.sala, self.pedido, hay_pedido = sala[1:], orjson.loads(cuerpo[9:]), True
            elif "\n|win|" in cuerpo or "\n|tie" in cuerpo.replace("|tier|", ""):
                self.pedido = {}
                return
            elif "|error|" in cuerpo or sala.startswith("|popup|"):
                raise RuntimeError(sala + cuerpo)
            elif "|turn|" in cuerpo or "|faint|" in cuerpo:
                hay_relato = True

    async def elegir(self, eleccion: str) -> None:
        await self.ws.send(f"{self.sala}|/choose {eleccion}|{self.pedido['rqid']}")

    def relevo(self) -> str | None:
        """After a faint Showdown asks who enters. Ours sends the next one by itself."""
        if not self.pedido.get("forceSwitch"):
            return None
        equipo = enumerate(self.pedido["side"]["pokemon"], 1)
        return f"switch {next(n for n, p in equipo if not p['condition'].endswith('fnt'))}"


class Pareja:
    def __init__(self, url: str, numero: int) -> None:
        self._url, self._numero = url, numero

    async def conectar(self) -> None:
        self.jugadores = [Jugador(await abrir(self._url), f"j{c}{self._numero}") for c in "ab"]
        for jugador, equipo in zip(self.jugadores, EQUIPOS, strict=True):
            await jugador.esperar("|challstr|")
            await jugador.ws.send(f"|/trn {jugador.nombre},0,")
            await jugador.esperar(f"|updateuser| {jugador.nombre}|")
            await jugador.ws.send(f"|/utm {equipo}")

    async def empezar(self) -> None:
        uno, otro = self.jugadores
        await uno.ws.send(f"|/challenge {otro.nombre}, {FORMATO}")
        await otro.esperar(f"/challenge {FORMATO}")
        await otro.ws.send(f"|/accept {uno.nombre}")
        await self._resultados()

    async def turno(self, movimientos: tuple[int, int]) -> None:
        for jugador, movimiento in zip(self.jugadores, movimientos, strict=True):
            # A frozen or sleeping Pokémon is offered a single move.
            ofrecidos = len(jugador.pedido["active"][0]["moves"])
            await jugador.elegir(f"move {min(movimiento, ofrecidos)}")
        await self._resultados()

    async def sigue(self) -> bool:
        while relevos := [(j, relevo) for j in self.jugadores if (relevo := j.relevo())]:
            for jugador, relevo in relevos:
                await jugador.elegir(relevo)
            await self._resultados()
        if self.jugadores[0].pedido:
            return True
        for jugador in self.jugadores:
            await jugador.ws.send(f"|/leave {jugador.sala}")
        return False

    async def cerrar(self) -> None:
        for jugador in self.jugadores:
            await jugador.ws.close()

    async def _resultados(self) -> None:
        for jugador in self.jugadores:
            await jugador.resultado()


class Showdown(ServidorAjeno):
    def __init__(self, paquete: Path) -> None:
        super().__init__()
        self.carpeta = paquete
        (paquete / "config/config.js").write_text(_AJUSTES % self.puerto)

    def orden(self) -> list[str]:
        return ["node", "dist/server/index.js"]

    def pareja(self, numero: int) -> Pareja:
        return Pareja(f"ws://127.0.0.1:{self.puerto}/showdown/websocket", numero)
