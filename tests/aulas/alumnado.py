"""Students who play every battle that reaches them: on a phone, at a console, or as bots."""

import asyncio
import itertools
import re
import threading

from playwright.sync_api import expect

from pokebatalla.cliente import Cliente

# Presses whatever the battle's screen offers next: three Pokémon, then the strongest move.
_DEDO = """() => setInterval(() => {
  const libres = (que) => [...document.querySelectorAll(`${que}:not([aria-disabled])`)];
  const dano = (mando) => parseInt(mando.querySelector(".cifras b")?.textContent) || 0;
  const mandos = libres(".botones [data-linea]").sort((uno, otro) => dano(otro) - dano(uno));
  const elegir = [...libres("[data-clave=confirmar]"), ...libres(".prestado[aria-pressed=false]")];
  (elegir[0] ?? mandos[0])?.click();
}, 100)"""
_CONSEJO = re.compile(r"^→ Elige.*?(elegir 1,2,3|ataque 1|cambiar \d).*\n.*turno.*>\Z", re.M)
_ATAQUE = re.compile(r"^│ (\d) .* daño (\d+)", re.M)


def con_tarjeta(pagina, tarjeta):
    pagina.goto(tarjeta["enlace"])
    expect(pagina.locator("#nombre")).to_have_text(tarjeta["usuario"])
    pagina.evaluate(f"() => void ({_DEDO})()")
    return pagina


class EnConsola:
    def __init__(self, ventana, tarjeta):
        self.ventana = ventana
        ventana.esperar(r">\Z")
        ventana.teclear(f"conectar {tarjeta['usuario']} {tarjeta['clave']}", hasta="100 monedas")

    def jugar(self):
        """Follow the advice over the prompt, with the board's strongest move. False if none."""
        pantalla = self.ventana.texto("-S", "0")
        if not (consejo := _CONSEJO.search(pantalla)):
            return False
        linea = consejo[1]
        if linea == "ataque 1" and (ataques := _ATAQUE.findall(pantalla.rpartition("╭")[2])):
            linea = max(ataques, key=lambda ataque: int(ataque[1]))[0]
        self.ventana.teclear(linea)
        return True


class Bots:
    """Many, with the shipped client, on one thread. `finales` has each one's `fin` events.

    The first to win two of their first four battles then walks away, and is named in `ido`.
    A browser is slow, so against `lentos` they give up early in all but the first and last rounds.
    """

    def __init__(self, urls, tarjetas, lentos):
        self._lentos = {tarjeta["usuario"] for tarjeta in lentos}
        self.finales = {tarjeta["usuario"]: [] for tarjeta in tarjetas}
        self.ido, self._fallo, self._parar = None, None, threading.Event()
        self._hilo = threading.Thread(target=self._correr, args=(urls, tarjetas))

    def __enter__(self):
        self._hilo.start()
        return self

    def __exit__(self, *_):
        self._parar.set()
        self._hilo.join()
        self.comprobar()

    def comprobar(self):
        if self._fallo:
            raise self._fallo

    def _correr(self, urls, tarjetas):
        async def todos():
            async with asyncio.TaskGroup() as grupo:
                parejas = zip(itertools.cycle(urls), tarjetas)
                tareas = [grupo.create_task(self._jugar(*pareja)) for pareja in parejas]
                while not self._parar.is_set():
                    await asyncio.sleep(0.1)
                for tarea in tareas:
                    tarea.cancel()

        try:
            asyncio.run(todos())
        except Exception as fallo:
            self._fallo = fallo

    async def _jugar(self, url, tarjeta):
        usuario, finales = tarjeta["usuario"], self.finales[tarjeta["usuario"]]
        async with Cliente(url) as cliente:
            await cliente.conectar(usuario, tarjeta["clave"])
            async for evento in cliente.eventos():
                if evento.get("acciones"):
                    con_prisa = evento["rival"]["usuario"] in self._lentos and 0 < len(finales) < 4
                    rendirse = con_prisa and evento["turno"] > 4
                    await cliente.pedir("rendirse" if rendirse else _elegir(evento))
                elif evento["evento"] == "fin":
                    finales.append(evento)
                    ganadas = sum(fin["ganador"] == usuario for fin in finales)
                    if len(finales) == 4 and ganadas >= 2 and self.ido is None:
                        self.ido = usuario
                        return


def _elegir(vista):
    danos = {f"ataque {o['nombre']}": o["dano_maximo"] for o in vista["opciones"]}
    return max(vista["acciones"], key=lambda accion: danos.get(accion, 0))
