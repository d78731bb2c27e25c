"""A battle as a PettingZoo environment. It needs the extra `aprendizaje`. See docs/bots.md."""

from typing import Any

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv, ParallelEnv
    from pettingzoo.utils.conversions import parallel_to_aec
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'Falta PettingZoo. Instálalo desde la carpeta del proyecto: pip install ".[aprendizaje]"'
    ) from error

from batallas import variantes
from batallas.combate import Combate
from batallas.motor.estado import LADOS
from pokebatalla.bots import codificacion
from pokebatalla.bots.catalogo import leer_catalogo
from pokebatalla.consola import relato
from taller.partidas import Reglas

AGENTES = ("jugador_0", "jugador_1")
Observacion = dict[str, Any]
_Informes = dict[str, dict[str, Any]]


class Entorno(ParallelEnv):  # type: ignore[misc]
    """Both act at every step. A win is worth 1, and a loss or a masked action -1."""

    metadata = {"name": "pokebatalla_v0", "render_modes": ["ansi", "human"]}

    def __init__(self, variante: str = "espejo", render_mode: str | None = None) -> None:
        self.variante = variantes.leer(variante).nombre
        self.render_mode = render_mode
        self.possible_agents = list(AGENTES)
        self.agents: list[str] = []
        self.action_spaces = {a: spaces.Discrete(codificacion.ACCIONES) for a in AGENTES}
        self.observation_spaces = {
            agente: spaces.Dict(
                observation=spaces.Box(-1, 1, (codificacion.RASGOS,), np.float32),
                action_mask=spaces.Box(0, 1, (codificacion.ACCIONES,), np.int8),
            )
            for agente in AGENTES
        }
        self._azar = np.random.default_rng()
        self._combate: Combate
        self._lineas: list[dict[int, str | None]] = []

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observacion], _Informes]:
        if seed is not None:
            self._azar = np.random.default_rng(seed)
        reglas = Reglas(self.variante, int(self._azar.integers(2**63)), leer_catalogo())
        self._combate = reglas.combate(0, AGENTES)
        self.agents = list(AGENTES)
        return self._observar()

    def step(
        self, actions: dict[str, int]
    ) -> tuple[dict[str, Observacion], dict[str, int], dict[str, bool], dict[str, bool], _Informes]:
        if not self.agents:
            raise RuntimeError("No hay una batalla en curso: llama a reset().")
        elegidas = {lado: int(actions[AGENTES[lado]]) for lado in self._combate.pendientes()}
        perdedores = [lado for lado, n in elegidas.items() if n not in self._lineas[lado]]
        if not perdedores:
            for lado, numero in elegidas.items():
                self._combate.elegir(lado, self._lineas[lado][numero] or "")
        desenlace = self._combate.desenlace
        if desenlace and desenlace.ganador is not None:
            perdedores = [1 - desenlace.ganador]
        if desenlace or perdedores:
            self.agents = []
        premios = {AGENTES[n]: (1 - n in perdedores) - (n in perdedores) for n in LADOS}
        observaciones, informes = self._observar()
        if self.render_mode == "human":
            self.render()
        terminados = dict.fromkeys(AGENTES, not self.agents)
        return observaciones, premios, terminados, dict.fromkeys(AGENTES, False), informes

    def render(self) -> str | None:
        """The last turn, in the console's words."""
        texto = "\n".join(suceso.plain for suceso in relato.sucesos(self._combate.sucesos))
        if self.render_mode == "human":
            print(texto)
        return texto if self.render_mode == "ansi" else None

    def _observar(self) -> tuple[dict[str, Observacion], _Informes]:
        observaciones, informes, self._lineas = {}, {}, []
        for lado, agente in enumerate(AGENTES):
            vista = self._combate.vista(lado)
            if not self.agents:
                vista["acciones"] = []
            self._lineas.append(codificacion.lineas(vista))
            observaciones[agente], informes[agente] = observar(vista), {"vista": vista}
        return observaciones, informes


def observar(vista: Any) -> Observacion:
    """With `codificacion.lineas`, all that a bot's file needs to play a trained policy."""
    mascara = np.zeros(codificacion.ACCIONES, np.int8)
    mascara[list(codificacion.lineas(vista))] = 1
    rasgos = np.array(codificacion.rasgos(vista), np.float32)
    return {"observation": rasgos.clip(-1, 1), "action_mask": mascara}


parallel_env = Entorno


def env(variante: str = "espejo", render_mode: str | None = None) -> AECEnv:
    """The same, one agent at a time."""
    return parallel_to_aec(Entorno(variante, render_mode))
