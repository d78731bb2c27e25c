"""An event loop whose time passes only when the test lets it, and the calendar's with it."""

import asyncio
import selectors
import time
from datetime import UTC, datetime, timedelta

import time_machine

# Real seconds that a thread may take before the test gives up on it.
_ESPERA_DE_UN_HILO = 60


class _Selector(selectors.DefaultSelector):
    """The loop sleeps here whenever it has nothing to do, so this is where time can pass."""

    def __init__(self, al_dormir):
        super().__init__()
        self._al_dormir = al_dormir

    def select(self, timeout=None):
        return super().select(0 if timeout == 0 else self._al_dormir(timeout))


class BucleSimulado(asyncio.SelectorEventLoop):
    """It runs only inside `correr`, in the caller's thread. Work takes no time, even a thread's.

    While it is open as a context manager, `datetime.now` and `time.time` follow its clock.
    """

    def __init__(self):
        self._ahora = self._meta = 0.0
        self._basta = bool
        self._hilos = set()
        self._en_hilos = {}
        self._origen = datetime.now(UTC)
        self._viaje = time_machine.travel(self._origen, tick=False)
        super().__init__(_Selector(self._dormir))

    def __enter__(self):
        self._calendario = self._viaje.start()
        return self

    def __exit__(self, *_):
        try:
            for tarea in asyncio.all_tasks(self):
                tarea.cancel()
            self.correr()
            for hilos in filter(None, self._hilos):
                hilos.shutdown()
            self.close()
        finally:
            self._viaje.stop()

    def time(self):
        return self._ahora

    def suspender(self, segundos):
        """As when a laptop's lid is closed: the calendar goes on, and the loop's clock does not."""
        self._origen += timedelta(seconds=segundos)
        self._calendario.move_to(self._origen + timedelta(seconds=self._ahora))

    def run_in_executor(self, executor, func, *args):
        futuro = super().run_in_executor(executor, func, *args)
        self._hilos.add(executor)
        self._en_hilos[futuro] = time.monotonic() + _ESPERA_DE_UN_HILO
        futuro.add_done_callback(self._en_hilos.pop)
        return futuro

    def correr(self, segundos=0, hasta=bool):
        """Do all that is due now, then let time pass: those seconds, or until `hasta()`."""
        self._meta, self._basta = self._ahora + segundos, hasta
        self.run_forever()

    def _dormir(self, hasta_la_proxima_alarma):
        """Returns the real seconds to sleep."""
        if self._en_hilos:
            assert time.monotonic() < min(self._en_hilos.values()), "A thread never finished"
            return 1
        if self._ahora >= self._meta or self._basta():
            self.stop()
        else:
            self._ahora = min(self._meta, self._ahora + (hasta_la_proxima_alarma or self._meta))
            self._calendario.move_to(self._origen + timedelta(seconds=self._ahora))
        return 0
