"""Battles that play themselves on a very short clock, to see whether a fault costs a turn."""

from tests.apoyo.cluster import empezar, esperar_a

TIEMPO_AGOTADO = "t"


class Liga:
    """Both nodes run battles with a player on each. nodo2 also runs one with both on nodo1."""

    def __init__(self, banco, tiempo_turno=2):
        self.banco = banco
        nodos = [(0, 1), (0, 0), (0, 1), (0, 1)]
        self.parejas = [[banco.tenaz(nodo).jugar_solo() for nodo in par] for par in nodos]
        self.jugadores = [jugador for pareja in self.parejas for jugador in pareja]
        self.batallas = [empezar(*pareja, tiempo_turno) for pareja in self.parejas]
        assert [b["nodo"][-1] for b in self.batallas] == list("1212")
        self.avanzar()

    def avanzar(self):
        """Until every player has seen two more turns."""
        metas = {jugador: jugador.vista["turno"] + 2 for jugador in self.jugadores}
        esperar_a(lambda: all(jugador.vista["turno"] >= meta for jugador, meta in metas.items()))

    def exigir_que_sigue_sin_perder_nada(self):
        self.avanzar()
        for batalla, pareja in zip(self.batallas, self.parejas, strict=True):
            visto = max(jugador.vista["turno"] for jugador in pareja)
            jugadas = self.banco.jugadas(batalla)
            assert TIEMPO_AGOTADO not in jugadas, (batalla, jugadas)
            assert len(jugadas) >= 2 * (visto - 1)
        for jugador in self.jugadores:
            assert not [e for e in jugador.vistos if e["evento"] in ("fin", "desplazado")]
            turnos = [e["turno"] for e in jugador.vistos if e["evento"] == "turno"]
            assert turnos == sorted(set(turnos))
