"""A tournament on `simulado`, with its players spread over both nodes."""

from torneos.models import Torneo


class Copa:
    def __init__(self, simulado, cuantos, opciones="", empezar=True, preparar=False):
        """Players are `j1`, `j2`… in order of seed. The organiser does not play."""
        self.simulado = simulado
        self.profe = simulado.jugador(0, "profe")
        opciones += "" if "pausa=" in opciones else " pausa=5"
        opciones += "" if "tiempo_turno=" in opciones else " tiempo_turno=300"
        opciones += "" if "limite=" in opciones else " limite=0"
        self.id = self.profe(f"crear_torneo Copa {opciones}")["id_torneo"]
        self.jugadores = {}
        for _ in range(cuantos):
            self.apuntar(preparar)
        if empezar:
            self.dirigir("iniciar")
            simulado.avanzar(1)

    def __getitem__(self, numero):
        return self.jugadores[f"j{numero}"]

    def apuntar(self, preparar=False):
        numero = len(self.jugadores) + 1
        jugador = self.simulado.jugador(numero % len(self.simulado.ciclos), f"j{numero}")
        if preparar:
            jugador.preparar()
        jugador(f"unirse_torneo {self.id}")
        self.jugadores[jugador.usuario] = jugador
        return jugador

    def volver(self, numero, nodo=0):
        self.jugadores[f"j{numero}"] = self.simulado.reanudar(self[numero], nodo)
        return self[numero]

    def dirigir(self, que, resto=""):
        return self.profe(f"{que}_torneo {self.id} {resto}")

    @property
    def datos(self):
        return self.profe(f"torneo {self.id}")

    @property
    def puntos(self):
        return {fila["usuario"]: fila["puntos"] for fila in self.datos["clasificacion"]}

    @property
    def plazas(self):
        return {fila["usuario"]: fila["plaza"] for fila in self.datos["clasificacion"]}

    @property
    def mesas(self):
        """Who meets in the latest round."""
        return [cruce["jugadores"] for cruce in self.datos["rondas"][-1]]

    def cruce_de(self, numero, ronda=-1):
        return [c for c in self.datos["rondas"][ronda] if f"j{numero}" in c["jugadores"]][-1]

    def decidir(self, pierde=max):
        """In each running battle, `pierde` of the two names gives up."""
        for cruce in self.datos["en_juego"]:
            if cruce["id_batalla"]:
                self.jugadores[pierde(cruce["jugadores"])]("rendirse")

    def jugar(self, *numeros):
        """Each makes the first choice that they have."""
        for numero in numeros:
            self[numero](self[numero]("estado")["acciones"][0])

    def gana(self, ganador, perdedor):
        """Their battle, once it starts: both pick, and then the loser gives up."""
        suya = self.simulado.esperar_a(lambda: self._en_juego(perdedor))
        assert {*suya["jugadores"]} == {f"j{ganador}", f"j{perdedor}"}
        self.jugar(ganador, perdedor)
        self[perdedor]("rendirse")

    def _en_juego(self, numero):
        suyos = (c for c in self.datos["en_juego"] if f"j{numero}" in c["jugadores"])
        return next((cruce for cruce in suyos if cruce["id_batalla"]), None)

    def puestos(self, de="clasificacion"):
        return [(fila["puesto"], fila["usuario"]) for fila in self.datos[de]]

    def hasta_la_ronda(self, ronda, espera=120):
        self.simulado.esperar_a(lambda: self._fila.cruces.filter(ronda=ronda).exists(), espera)
        self.simulado.avanzar(1)

    def hasta_el_final(self):
        for _ in range(100):
            if self._fila.cerrado:
                return self.datos
            self.decidir()
            self.simulado.avanzar(2)
        raise AssertionError(f"It never ended: {self.datos}")

    @property
    def _fila(self):
        return Torneo.objects.get(pk=self.id)
