"""A player of the page. It reads the screen, and acts only by key presses or by taps."""

from duelos.reglas.mapa import leer_ruta, recorrido
from tests.apoyo.datos import de_serie
from tests.duelos.apoyo import CLAVE, mejor_ataque

ETAPAS = {etapa["clave"]: etapa for etapa in de_serie("duelos.dat")["etapas"]}
PASOS = {
    (0, -1): ("ArrowUp", "Arriba"),
    (1, 0): ("ArrowRight", "Derecha"),
    (0, 1): ("ArrowDown", "Abajo"),
    (-1, 0): ("ArrowLeft", "Izquierda"),
}
PLAZO = 60_000
_PANTALLA = """() => {
  const juego = document.getElementById("juego");
  if (juego.hidden) return "menu";
  if (!document.getElementById("charla").hidden) return "charla";
  if (juego.dataset.animacion) return "animacion";
  if (juego.dataset.escena !== "duelo") return juego.dataset.escena;
  return document.querySelector(".jugada[aria-disabled=false]") ? "turno" : "espera";
}"""


def primer_paso(etapa, desde, meta):
    """It keeps off the neighbours and the patrols' routes."""
    evitables = [vecino["lugar"] for vecino in etapa["vecinos"]]
    evitables += [encuentro["ruta"] for encuentro in etapa["encuentros"] if encuentro["opcional"]]
    quietos = {lugar for ruta in evitables for lugar in recorrido(leer_ruta(ruta))} - {meta}
    cola, vistos = [(desde, None)], {desde}
    for (x, y), primero in cola:
        if (x, y) == meta:
            return primero
        for paso in PASOS:
            otro = x + paso[0], y + paso[1]
            if otro not in vistos | quietos and etapa["mapa"][otro[1]][otro[0]] in ".,=*@Z":
                vistos.add(otro)
                cola.append((otro, primero or paso))
    raise AssertionError(f"No way from {desde} to {meta}")


class Piloto:
    def __init__(self, pagina, url, *, tactil=False):
        self.pagina, self.url, self.tactil = pagina, url, tactil
        pagina.set_default_timeout(PLAZO)

    def entrar(self, usuario):
        self.pagina.goto(f"{self.url}/duelos/")
        self.pulsar("Jugar")
        self.pagina.get_by_label("Usuario").fill(usuario)
        self.pagina.get_by_label("Clave").fill(CLAVE)
        self.pagina.keyboard.press("Enter")
        self.pagina.locator("#campana:visible, #juego:visible").wait_for()
        return self

    def ver(self, texto):
        self.pagina.get_by_text(texto).filter(visible=True).first.wait_for()

    def tocar(self, elemento):
        if self.tactil:
            elemento.tap()
        else:
            elemento.press("Enter")

    def pulsar(self, texto):
        self.tocar(self.pagina.get_by_role("button", name=texto))

    def abrir(self, etapa, respuesta="Continuar"):
        self.tocar(self.pagina.locator(f"a[href='#{etapa}']"))
        self.pulsar(respuesta)

    def pantalla(self, *esperadas):
        condicion = (
            f"(e) => {{ const p = ({_PANTALLA})(); return (!e.length || e.includes(p)) && p }}"
        )
        return self.pagina.wait_for_function(condicion, arg=esperadas, polling=25).json_value()

    @property
    def lugar(self):
        return leer_ruta(self.pagina.locator("#lienzo").get_attribute("data-lugar"))[0]

    def andar(self, etapa, meta):
        """A step at a time, until it arrives or something interrupts."""
        while self.pantalla() == "mundo" and (lugar := self.lugar) != meta:
            tecla, boton = PASOS[primer_paso(ETAPAS[etapa], lugar, meta)]
            if not self.tactil:
                self.pagina.keyboard.press(tecla)
            elif caja := self.pagina.get_by_label(boton).bounding_box():
                self.pagina.touchscreen.tap(caja["x"] + 20, caja["y"] + 20)
            self.pagina.wait_for_function(
                f"(antes) => lienzo.dataset.lugar !== antes || ({_PANTALLA})() !== 'mundo'",
                arg=f"{lugar[0]},{lugar[1]}",
                polling=25,
            )

    def girar_hasta(self, enemigo):
        reto = self.pagina.get_by_role("button", name=f"Retar: {enemigo}")
        self.pantalla("busqueda")
        for _ in range(60):
            if reto.is_visible():
                return reto
            if self.tactil:
                self.arrastrar()
            else:
                self.pagina.keyboard.press("ArrowRight")
        raise AssertionError(f"{enemigo} never came into view")

    def arrastrar(self):
        pantalla = self.pagina.context.new_cdp_session(self.pagina)
        for fase, x in (
            ("touchStart", 250),
            ("touchMove", 200),
            ("touchMove", 170),
            ("touchEnd", 0),
        ):
            dedos = [{"x": x, "y": 300}] if x else []
            pantalla.send("Input.dispatchTouchEvent", {"type": fase, "touchPoints": dedos})
        pantalla.detach()

    def saltar(self):
        if self.tactil:
            self.pagina.touchscreen.tap(150, 200)
        else:
            self.pagina.keyboard.press("x")

    def esperar_turno(self):
        """Skips animations until it is the player's turn, and says False if the duel is over."""
        while (pantalla := self.pantalla("turno", "charla", "animacion")) == "animacion":
            self.saltar()
        return pantalla == "turno"

    def jugar(self, puesto):
        """The attack at that place, or the guard with None."""
        if not self.tactil:
            self.pagina.keyboard.press("d" if puesto is None else str(puesto + 1))
        else:
            self.pagina.locator(".jugada").nth(-1 if puesto is None else puesto).tap()

    def elegir(self, turno=0):
        if self.pagina.locator("#defender.urgente").count():
            return None
        ataques, enemigo = (
            self.pagina.eval_on_selector_all(
                selector, "todos => todos.map(e => e.dataset.elemento)"
            )
            for selector in ("[data-ataque]", "#ficha-enemigo .insignia")
        )
        return mejor_ataque(ataques, enemigo, turno)

    def luchar(self):
        """Plays a duel well, and returns what the sign says."""
        turno = 0
        while self.esperar_turno():
            puesto = self.elegir(turno)
            self.jugar(puesto)
            turno += puesto is not None
        return self.pagina.locator("#resultado").text_content()

    def rendirse(self):
        self.pulsar("Rendirse")
        self.pulsar("Sí, me rindo")

    def vida(self, lado):
        return int(self.pagina.locator(f"#ficha-{lado} .puntos").text_content().split("/")[0])
