"""A player on the console's own client, which reconnects and retries by itself."""

import asyncio
import functools
import threading

from pokebatalla.cliente import Cliente
from tests.apoyo.azar import sufijo
from tests.apoyo.cluster import ESPERA, Jugador, esperar_a

_PAUSA_ENTRE_TURNOS = 0.15


@functools.cache
def _bucle():
    bucle = asyncio.new_event_loop()
    threading.Thread(target=bucle.run_forever, daemon=True).start()
    return bucle


def _lanzar(corrutina):
    return asyncio.run_coroutine_threadsafe(corrutina, _bucle())


class Tenaz(Jugador):
    """Used like a `Jugador`. `vistos` keeps every event, taken or not."""

    def __init__(self, url, huella=None):
        self.cliente = Cliente(url, huella=huella)
        self.eventos, self.vistos, self.rechazos = [], [], []
        self.vista = None
        self._solo = False
        self._tareas = set()
        _lanzar(self.cliente.abrir()).result(ESPERA)
        self._lector = _lanzar(self._leer_eventos())

    def registrarse(self):
        self.entrar(f"conectar t{sufijo()} 1234")
        return self

    def enviar(self, orden, **campos):
        return _lanzar(self.cliente.pedir(orden, **campos))

    def respuesta(self, futuro):
        respuesta = futuro.result(ESPERA)
        return {campo: getattr(respuesta, campo) for campo in ("ok", "datos", "error", "mensaje")}

    def evento(self, *nombres, espera=ESPERA):
        hallado = esperar_a(
            lambda: next((e for e in self.eventos if e["evento"] in nombres), None), espera
        )
        self.eventos.remove(hallado)
        return hallado

    def jugar_solo(self):
        """From its next battle on, pass each turn well within its time."""
        self._solo = True
        return self

    def cerrar(self):
        self._solo = False
        _lanzar(self.cliente.cerrar()).result(ESPERA)

    async def _leer_eventos(self):
        async for evento in self.cliente.eventos():
            if "propio" in evento:
                self.vista = evento
                # An outage repeats `estado` twice a second, faster than it refuses choices.
                turno = f"{evento['id_batalla']} {evento['turno']}"
                en_ello = sum(tarea.get_name() == turno for tarea in self._tareas)
                if self._solo and not evento.get("elegido") and en_ello < 2:
                    tarea = asyncio.create_task(self._pasar(evento["turno"]), name=turno)
                    self._tareas.add(tarea)
                    tarea.add_done_callback(self._tareas.discard)
            self.vistos.append(evento)
            self.eventos.append(evento)

    async def _pasar(self, turno):
        """It may be asked twice for a turn, and it insists while the database is down."""
        while True:
            await asyncio.sleep(_PAUSA_ENTRE_TURNOS)
            if not self._solo or self.vista["turno"] != turno:
                return
            try:
                respuesta = await self.cliente.pedir("pasar", turno=turno)
            except Exception:  # Closed meanwhile.
                return
            if respuesta.error not in ("base_no_disponible", "batalla_no_responde"):
                return
            self.rechazos.append(respuesta)
