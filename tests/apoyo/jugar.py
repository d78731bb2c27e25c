"""A player at `/jugar/`, who taps what is on the screen."""

import json
import re

from playwright.sync_api import expect

from tests.apoyo.azar import sufijo

TACTIL = {"is_mobile": True, "has_touch": True}
MOVIL = {"viewport": {"width": 360, "height": 640}, **TACTIL}
APAISADO = {"width": 640, "height": 360}

# A button of the turn that can be pressed now.
_MANDO = ".botones [data-linea]:not([aria-disabled])"
DESBORDES = """() => {
  const fuera = (caja) => caja.left < -1 || caja.top < -1
    || caja.right > innerWidth + 1 || caja.bottom > innerHeight + 1;
  const partes = document.querySelectorAll(
    `.combate-propio :is(.botones button:not(.prestado), .prestados, .reloj, .veloz, .marcador,
      .estados > *, .banca li, .amenazas td)`);
  const { scrollWidth, scrollHeight } = document.documentElement;
  return [
    ...(scrollWidth > innerWidth || scrollHeight > innerHeight ? [`scrolls: ${scrollHeight}`] : []),
    ...[...partes].filter((parte) => fuera(parte.getBoundingClientRect())).map((p) => p.outerHTML),
  ];
}"""

LETRA_DIMINUTA = """() => [...document.querySelectorAll(".combate-propio *")]
  .filter((parte) => [...parte.childNodes].some((hijo) => hijo.nodeType === 3 && hijo.data.trim()))
  .filter((parte) => parte.checkVisibility() && !parte.closest(".solo-lector"))
  .map((parte) => [parte.outerHTML, parseFloat(getComputedStyle(parte).fontSize)])
  .filter(([, tamano]) => tamano > 0 && tamano < 11)"""


class EnNavegador:
    def __init__(self, pagina, url):
        self.pagina, self.url = pagina, url
        self.usuario = None
        self._tactil = pagina.evaluate("navigator.maxTouchPoints > 0")

    def entrar(self, usuario=None, ruta="", clave="1234"):
        """Open that screen's link, and sign in or up."""
        self.usuario = usuario or "n" + sufijo()
        self.pagina.goto(f"{self.url}/jugar/#/{ruta}")
        self.firmar(self.usuario, clave)
        expect(self.pagina.locator("#nombre")).to_have_text(self.usuario)
        return self

    def firmar(self, usuario, clave):
        forma = self.pagina.locator("#forma-de-entrada")
        forma.get_by_label("Usuario").fill(usuario)
        forma.get_by_label("Clave").fill(clave)
        self.tocar("Entrar o crear cuenta")

    def control(self, nombre):
        """The button, link or option with that name, in the dialog on top if there is one."""
        donde = self.pagina.locator("dialog[open], body:not(:has(dialog[open]))").last
        boton, enlace, opcion = (
            donde.get_by_role(rol, name=nombre, exact=True) for rol in ("button", "link", "radio")
        )
        return boton.or_(enlace).or_(opcion).first

    def tocar(self, que):
        """A name or a locator. It waits out the pause that guards against a double tap."""
        self.pagina.wait_for_function("() => !document.body.classList.contains('sin-toques')")
        control = self.control(que) if isinstance(que, str) else que
        control.tap() if self._tactil else control.click()

    def ir(self, ruta):
        self.pagina.evaluate("(ruta) => { location.hash = `#/${ruta}`; }", ruta)

    def ve(self, texto):
        expect(self.pagina.get_by_text(texto).locator("visible=true").first).to_be_visible()

    @property
    def combate(self):
        return self.pagina.locator(".combate-propio")

    def esperar_turno(self, turno):
        expect(self.combate).to_have_attribute("data-turno", str(turno))

    def elegir_tres(self, *puestos):
        for puesto in puestos:
            self.tocar(self.pagina.locator(".prestado").nth(puesto - 1))
        self.tocar("¡Con estos tres!")

    def mejor_mando(self):
        """The move with the largest figure, or a replacement. None once the result is on show."""
        expect(self.pagina.locator(f"{_MANDO}, .final").first).to_be_visible()
        mandos = self.pagina.locator(_MANDO)
        danos = mandos.evaluate_all(
            "(todos) => todos.map((m) => parseInt(m.querySelector('.cifras b')?.innerText) || 0)"
        )
        if not danos:
            return None if self.pagina.locator(".final").count() else self.mejor_mando()
        return mandos.nth(danos.index(max(danos)))

    def jugar_turno(self, con_teclas=False):
        """Whether there was one to play. Keys are quicker: no pause guards them."""
        if (mando := self.mejor_mando()) is None:
            return False
        if con_teclas:
            self.pagina.keyboard.press(mando.get_attribute("aria-keyshortcuts"))
        else:
            self.tocar(mando)
        return True

    def jugar_hasta_el_fin(self, con_teclas=False):
        while self.jugar_turno(con_teclas):
            pass

    def estrenar(self):
        """A newcomer's way, from the home page to a practice's result."""
        self.pagina.goto(self.url)
        self.tocar("Jugar")
        self.usuario = "n" + sufijo()
        self.firmar(self.usuario, "1234")
        self.tocar("Abrir el sobre")
        self.tocar("¡A combatir!")
        self.jugar_hasta_el_fin()

    def desbordes(self):
        """What a battle has out of view."""
        return self.pagina.evaluate(DESBORDES)


class Red:
    """Stands between a page and the nodes, to lose a reply or to be down."""

    def __init__(self, pagina):
        self.caida = False
        self.perder = None  # The command whose next reply is lost with its socket.
        self.sin_novedades = False
        self.antes_de = {}  # By command: what happens while it is on its way.
        self.enviadas = []
        self._enchufes = []
        pagina.route_web_socket(re.compile("/ws/$"), self._atender)

    def _atender(self, enchufe):
        if self.caida:
            enchufe.close()
            return
        nodo = enchufe.connect_to_server()
        self._enchufes.append((enchufe, nodo))

        def subir(trama):
            self.enviadas.append(trama)
            for orden, suceso in self.antes_de.items():
                if f'"orden":"{orden}' in trama:
                    suceso()
            nodo.send(trama)

        def bajar(trama):
            if self.perder and json.loads(trama).get("orden") == self.perder:
                self.perder = None
                self.cortar()
            elif not (self.sin_novedades and json.loads(trama).get("evento") == "novedad"):
                enchufe.send(trama)

        enchufe.on_message(subir)
        nodo.on_message(bajar)

    def cortar(self):
        while self._enchufes:
            for extremo in self._enchufes.pop():
                extremo.close()


def con_cuenta(cluster, jugador, *especies, nivel=10, ruta=""):
    """Signs in with an account whose free pack is open, or whose team is those species."""
    cuenta = cluster.jugador()
    if especies:
        ids = cluster.dar(cuenta, *especies, nivel=nivel)
        cuenta("seleccionar_equipo " + ",".join(f"#{id}" for id in ids[:3]))
    else:
        cuenta.preparar()
    cuenta.cerrar()
    return jugador.entrar(cuenta.usuario, ruta)


def contra(cluster, jugador, *especies, **opciones):
    """Into a battle by a room's link. It gives the rival, who has three weak Pokémon."""
    rival = cluster.jugador(1)
    ids = cluster.dar(rival, "magikarp", "magikarp", "magikarp", nivel=2)
    rival("seleccionar_equipo " + ",".join(f"#{id}" for id in ids))
    sala = rival("crear_sala tiempo_turno=300")["id_sala"]
    con_cuenta(cluster, jugador, *especies, ruta=f"unirse/{sala}", **opciones)
    jugador.tocar("¡Empezar!")
    rival.evento("inicio")
    jugador.esperar_turno(1)
    return rival
