"""One sentence on why an action wins or loses, read from the turns that the board plays out."""

from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from academia.problemas import temas
from academia.problemas.coleccion import Problema
from academia.problemas.temario import TIPOS
from batallas.motor.estado import Accion, Fase
from batallas.motor.sucesos import Ataque, Cambio, Debilitado
from batallas.tactica.dano import velocidad
from batallas.tactica.estado import VELOCIDAD, Estado
from batallas.tactica.sucesos import (
    Apoyo,
    Condicion,
    Etapa,
    Fallo,
    Impedido,
    Proteccion,
    Salud,
    Suceso,
)
from batallas.tactica.turno import DESGASTE
from entrenadores.fichas import ETAPAS, FichaDeMovimiento
from nucleo.nombres import enumerar

_NUMEROS = ("", "un", "dos", "tres", "cuatro", "cinco", "seis")
_FACTORES = {
    4: "cuatro veces el daño normal",
    2: "el doble de daño",
    0.5: "la mitad de daño",
    0.25: "la cuarta parte del daño",
}
_CONDICIONES = {
    "quemadura": ("quema", " (hará la mitad de daño)"),
    "paralisis": ("paraliza", " (irá a media velocidad)"),
    "veneno": ("envenena", ""),
    "sueno": ("duerme", ""),
}
_CAUSAS = {"quemadura": "la quemadura", "veneno": "el veneno"}
_ESTADOS = {
    "quemadura": "quemado",
    "paralisis": "paralizado",
    "veneno": "envenenado",
    "sueno": "dormido",
}


class _Turno(NamedTuple):
    antes: Estado
    sucesos: list[Suceso]

    def acto(self, lado: int) -> Ataque | Apoyo | Fallo | Impedido | Cambio | None:
        """None if that side passed, or fell first."""
        for suceso in self.sucesos:
            if (
                isinstance(suceso, Ataque | Apoyo | Fallo | Impedido | Cambio)
                and suceso.lado == lado
            ):
                return suceso
        return None

    def secuelas(self, acto: Ataque | Apoyo) -> list[Suceso]:
        """What else that move did."""

        def es_secuela(suceso: Suceso) -> bool:
            if isinstance(suceso, Salud):
                return suceso.causa not in DESGASTE
            return isinstance(suceso, Etapa | Condicion | Proteccion | Debilitado)

        return list(takewhile(es_secuela, self.sucesos[self.sucesos.index(acto) + 1 :]))

    def ficha(self, acto: Ataque | Apoyo | Fallo) -> FichaDeMovimiento:
        movimientos = self.antes.activo(acto.lado).movimientos
        return next(m for m in movimientos if m.nombre == acto.movimiento)

    def mas_veloz(self, lado: int) -> bool:
        e = self.antes
        suya, ajena = (
            velocidad(e.activo(n), e.etapas[n][VELOCIDAD], e.condicion(n)) for n in (lado, 1 - lado)
        )
        return suya > ajena

    def caida(self, lado: int) -> Ataque | Salud | None:
        """What left that side's Pokémon with no health."""
        for causa, suceso in zip(self.sucesos, self.sucesos[1:], strict=False):
            if isinstance(suceso, Debilitado) and suceso.lado == lado:
                assert isinstance(causa, Ataque | Salud)
                return causa
        return None


def _lo_paro(turno: _Turno, lado: int) -> bool:
    ajeno = turno.acto(1 - lado)
    return isinstance(ajeno, Fallo) and ajeno.causa == "protegido" and turno.ficha(ajeno).poder > 0


def explicar(problema: Problema, accion: Accion, rotulo: Callable[[str], str]) -> str:
    """`rotulo` spells a species, a move or a type."""
    relato = _Relato(problema, accion, rotulo)
    frase = relato.acierto() if accion is problema.respuesta else relato.error()
    return f"{frase[0].upper()}{frase[1:]}."


class _Relato:
    def __init__(self, problema: Problema, accion: Accion, rotulo: Callable[[str], str]) -> None:
        self.tema, self.estado, self.accion = problema.tema, problema.estado, accion
        self.problema, self.rotulo = problema, rotulo
        pasos = problema.jugar(accion)
        previos = [self.estado, *(estado for estado, _ in pasos)]
        self.turnos = [
            _Turno(antes, sucesos)
            for antes, (_, sucesos) in zip(previos, pasos, strict=False)
            if antes.fase is Fase.ACCION
        ]
        self.primero, self.ultimo, self.fin = self.turnos[0], self.turnos[-1], previos[-1]
        self.yo, self.el = (rotulo(self.estado.activo(lado).especie) for lado in (0, 1))
        self.duelo = all(len(salud) == 1 for salud in self.estado.salud)

    def acierto(self) -> str:
        acto = self.primero.acto(0)
        if isinstance(acto, Cambio):
            guardado = self.yo
            if min(self.estado.etapas[0]) < 0:
                cual = ETAPAS[self.estado.etapas[0].index(min(self.estado.etapas[0]))]
                guardado += f", que al salir recupera su {cual}"
            apertura = f"{self._entrada(acto)}, y guardas a {guardado}"
            if self.primero.caida(0):
                apertura = f"dejas caer a {self.rotulo(acto.entra)} para guardar a {guardado}"
            return f"{apertura}; así, {self._bajas()}"
        assert isinstance(acto, Ataque | Apoyo)
        if isinstance(acto, Ataque) and len(self.turnos) == 1 and not acto.salud_actual:
            return self._de_un_golpe(acto)
        apertura = f"con {self._con_su_virtud(acto)}, {self.yo} {self._hechos(self.primero, acto)}"
        if peligro := self._peligro(acto):
            apertura = f"{peligro}, pero {apertura}"
        final = self._final(0, sujeto="") if self.duelo else self._bajas()
        if not self.fin.en_pie(0):
            final += " (y gana, aunque cae también)"
        return f"{apertura}; así, {final}"

    def error(self) -> str:
        acto, caida = self.primero.acto(0), self.primero.caida(0)
        if acto is None and self.accion.movimiento is not None:
            assert isinstance(caida, Ataque)
            elegido = self.rotulo(self.estado.activo(0).movimientos[self.accion.movimiento].nombre)
            apertura = (
                f"{self.el} {enumerar(self._remate(self.primero, caida))} antes de que pueda usar "
                f"{elegido}"
            )
            if len(self.turnos) == 1:
                return apertura
            return f"{apertura}, y {self._derrota()}"
        if acto is None:
            cae = f": cae {self.yo}" if caida and len(self.estado.salud[0]) > 1 else ""
            return f"pasar regala un turno{cae}, y {self._derrota()}"
        if isinstance(acto, Cambio):
            nexo = "y" if caida else "pero"
            return f"{self._entrada(acto)}, {nexo} {self._derrota()}"
        if isinstance(acto, Fallo | Impedido):
            return f"{self._tropiezo(self.primero, acto)}, y {self._derrota()}"
        apertura = (
            f"con {self.rotulo(acto.movimiento)}, {self.yo} {self._hechos(self.primero, acto)}"
        )
        if len(self.turnos) == 1 and isinstance(caida, Salud) and caida.causa == "retroceso":
            return apertura if self.duelo else f"{apertura}, pero al rival aún le queda alguien"
        return f"{apertura}, pero {self._derrota()}"

    def _peligro(self, acto: Ataque | Apoyo) -> str | None:
        """What spoils the hardest hit, if that is the theme and nothing else would say so."""
        if (trampa := temas.trampa(self.tema, self.estado)) is None:
            return None
        if self.tema == "prioridad" and (rapido := temas.se_adelanta(self.estado)):
            for turno in self.turnos:
                if isinstance(suyo := turno.acto(0), Ataque) and turno.ficha(suyo).prioridad > 0:
                    return None
            return f"{self.el} puede adelantarse con {self.rotulo(rapido.nombre)}"
        if isinstance(acto, Ataque):
            return None
        nombre = self.rotulo(self.estado.activo(0).movimientos[trampa.movimiento or 0].nombre)
        return f"{nombre} {'puede fallar' if self.tema == 'precision' else 'tiene retroceso'}"

    def _falta(self) -> str | None:
        """The rival that the first to fall beats after the right answer, if it now survives."""
        bajas = [s for turno in self.turnos for s in turno.sucesos if isinstance(s, Debilitado)]
        caido = next(baja.pokemon for baja in bajas if baja.lado == 0)
        for _, sucesos in self.problema.jugar(self.problema.respuesta):
            for golpe in sucesos:
                if (
                    isinstance(golpe, Ataque)
                    and (golpe.lado, golpe.pokemon, golpe.salud_actual) == (0, caido, 0)
                    and Debilitado(1, golpe.objetivo) not in bajas
                ):
                    falta = f"hacía falta para vencer a {self.rotulo(golpe.objetivo)}"
                    if self.primero.caida(0):
                        return f"{self.rotulo(caido)} {falta}"
                    return f"{self.rotulo(caido)} cae después, y {falta}"
        return None

    def _de_un_golpe(self, acto: Ataque) -> str:
        queda = self.estado.salud[1][self.estado.activos[1]]
        basta = f"basta para debilitar a {self.el}, que tiene {queda} de salud"
        movimiento = self.rotulo(acto.movimiento)
        if self.tema == TIPOS:
            tipos = enumerar(self.rotulo(tipo).lower() for tipo in self.estado.activo(1).tipos)
            return (
                f"{movimiento} es de tipo {self.rotulo(acto.tipo).lower()} y hace "
                f"{_FACTORES[acto.efectividad]} a un Pokémon de tipo {tipos}, así que {basta}"
            )
        if self.tema == "prioridad":
            return f"{movimiento} tiene prioridad, así que golpea primero, y {basta}"
        nombrado = self._con_su_virtud(acto)
        return f"{nombrado}{',' if nombrado != movimiento else ''} {basta}"

    def _con_su_virtud(self, acto: Ataque | Apoyo) -> str:
        """The move's name, and what sets it apart from the trap."""
        ficha, nombre = self.primero.ficha(acto), self.rotulo(acto.movimiento)
        if not ficha.poder:
            return nombre
        if self.tema == "precision":
            return f"{nombre}, que {'no falla' if ficha.precision == 100 else 'casi nunca falla'}"
        if self.tema == "retroceso" and not temas.lleva(self.tema, ficha):
            return f"{nombre}, que no tiene retroceso"
        return nombre

    def _entrada(self, acto: Cambio) -> str:
        entra, golpe = self.rotulo(acto.entra), self.primero.acto(1)
        if self.primero.caida(0):
            return f"{entra} cae nada más entrar"
        if isinstance(golpe, Ataque):
            return f"entra {entra}, que aguanta {self.rotulo(golpe.movimiento)}"
        if isinstance(golpe, Fallo) and golpe.causa == "inmune":
            return f"entra {entra}, al que no afecta {self.rotulo(golpe.movimiento)}"
        return f"entra {entra}"

    def _tropiezo(self, turno: _Turno, acto: Fallo | Impedido) -> str:
        if isinstance(acto, Impedido):
            return (
                f"{self.rotulo(acto.pokemon)} pierde un turno por estar {_ESTADOS[acto.condicion]}"
            )
        movimiento, rival = self.rotulo(acto.movimiento), self.rotulo(turno.antes.activo(1).especie)
        if acto.causa == "precision":
            return f"{movimiento} falla (acierta el {turno.ficha(acto).precision} % de las veces)"
        if isinstance(cambio := turno.acto(1), Cambio):
            rival = self.rotulo(cambio.entra)
        return {
            "inmune": f"{movimiento} no afecta a {rival}",
            "protegido": f"{rival} se protege de {movimiento}",
            "ya_tiene_condicion": f"{movimiento} no hace nada ({rival} ya tiene una condición)",
            "salud_llena": f"{movimiento} no hace nada con la salud llena",
        }.get(acto.causa, f"{movimiento} no hace nada")

    def _hechos(self, turno: _Turno, acto: Ataque | Apoyo) -> str:
        """What the user of a move did with it."""
        if isinstance(acto, Apoyo):
            return enumerar(self._efectos(turno, acto))
        objetivo = self.rotulo(acto.objetivo)
        golpe = f"deja a {objetivo} con {acto.salud_actual} de salud"
        if not acto.salud_actual:
            golpe = f"debilita a {objetivo}"
            if turno.ficha(acto).prioridad > 0 and not turno.mas_veloz(acto.lado):
                golpe += " antes de que actúe" if turno.acto(1 - acto.lado) is None else ""
        elif self.tema == TIPOS and acto.efectividad < 1:
            golpe = f"hace {_FACTORES[acto.efectividad]} por el tipo del rival y {golpe}"
        if isinstance(turno.acto(1 - acto.lado), Cambio):
            golpe += " (el rival cambia)"
        efectos = self._efectos(turno, acto, nombrado=True)
        if any(isinstance(s, Etapa) and s.lado == acto.lado for s in turno.secuelas(acto)):
            return enumerar([*efectos, golpe])  # After the rival's name, «su» would be the rival's.
        return enumerar([golpe, *efectos])

    def _efectos(self, turno: _Turno, acto: Ataque | Apoyo, nombrado: bool = False) -> list[str]:
        """With `nombrado`, the sentence has just named the move's target."""
        efectos, etapas = [], dict[tuple[str, str], list[str]]()
        for suceso in turno.secuelas(acto):
            if isinstance(suceso, Etapa):
                de_quien = "" if suceso.lado == acto.lado else self.rotulo(suceso.pokemon)
                verbo = "sube" if suceso.cambio > 0 else "baja"
                etapas.setdefault((verbo, de_quien), []).append(suceso.estadistica)
            elif isinstance(suceso, Condicion):
                verbo, secuela = _CONDICIONES[suceso.condicion]
                hecho = f"lo {verbo}" if nombrado else f"{verbo} a {self.rotulo(suceso.pokemon)}"
                efectos.append(hecho + secuela)
            elif isinstance(suceso, Proteccion):
                efectos.append("detiene el ataque" if _lo_paro(turno, acto.lado) else "se protege")
            elif isinstance(suceso, Salud) and suceso.cambio > 0:
                efectos.append(f"recupera {suceso.cambio}{'' if nombrado else ' de salud'}")
            elif isinstance(suceso, Salud) and nombrado:
                cae = not suceso.salud_actual
                efectos.append(f"{'cae' if cae else f'pierde {-suceso.cambio}'} por el retroceso")
        for (verbo, de_quien), cuales in etapas.items():
            suyas = enumerar(f"{'el' if cual == 'ataque' else 'la'} {cual}" for cual in cuales)
            if not de_quien:
                efectos.append(f"{verbo} {enumerar(f'su {cual}' for cual in cuales)}")
            else:
                efectos.append(
                    f"le {verbo} {suyas}" if nombrado else f"{verbo} {suyas} de {de_quien}"
                )
        return efectos

    def _remate(self, turno: _Turno, golpe: Ataque) -> list[str]:
        """A knockout, with why it came first if that is what kept the other from acting."""
        objetivo, movimiento = self.rotulo(golpe.objetivo), self.rotulo(golpe.movimiento)
        debilita = f"debilita a {objetivo} con {movimiento}"
        if turno.acto(1 - golpe.lado) or (turno is self.primero and self.accion is Accion.PASAR):
            return [debilita]
        if turno.ficha(golpe).prioridad > 0:
            return [f"se adelanta con la prioridad de {movimiento}", f"debilita a {objetivo}"]
        if not turno.mas_veloz(golpe.lado):
            return [debilita]
        if self.duelo and not self.primero.mas_veloz(golpe.lado):
            return ["pasa a ser el más veloz", debilita]
        return ["es más veloz", debilita] if golpe.lado else [debilita]

    def _final(self, lado: int, sujeto: str) -> str:
        """How that side wins one against one: what it does on the way, and the last blow."""
        caida = self.ultimo.caida(1 - lado)
        assert caida
        verbos = self._maniobra(lado)
        golpes = sum(isinstance(turno.acto(1 - lado), Ataque) for turno in self.turnos)
        if lado == 0 and golpes and not self.ultimo.caida(0):
            verbos.append(f"aguanta {_NUMEROS[golpes]} golpe{'s' if golpes > 1 else ''}")
        if isinstance(caida, Salud):
            if lado == 0 and any(isinstance(turno.acto(0), Ataque) for turno in self.turnos[1:]):
                verbos.append("ataca")
            remate = f"{self._causa(self.ultimo, caida)} debilita a {self.rotulo(caida.pokemon)}"
            return f"{sujeto}{', '.join(verbos)} y {remate}" if verbos else remate
        remate = enumerar([*verbos, *self._remate(self.ultimo, caida)])
        if lado == 0 and not verbos:
            remate = f"después {remate}"
        return sujeto + remate + (self._ayuda() if lado == 0 else "")

    def _maniobra(self, lado: int) -> list[str]:
        """That side's first move with an effect, of those before the last that are still untold."""
        for turno in self.turnos[1 - lado :]:
            acto = turno.acto(lado)
            if not isinstance(acto, Ataque | Apoyo) or acto is self.ultimo.caida(1 - lado):
                continue
            if not (efectos := self._efectos(turno, acto)):
                continue
            if isinstance(acto, Apoyo):
                return [f"{enumerar(efectos)} con {self.rotulo(acto.movimiento)}"]
            de_velocidad = temas.lleva("velocidad", turno.ficha(acto))
            if not de_velocidad or self.ultimo.mas_veloz(lado) != turno.mas_veloz(lado):
                return [f"{enumerar(efectos)} al golpear"]
        return []

    def _ayuda(self) -> str:
        """The status that has been taking the rival's health."""
        for turno in self.turnos:
            for suceso in turno.sucesos:
                if isinstance(suceso, Salud) and suceso.lado == 1 and suceso.causa in DESGASTE:
                    return f", con ayuda de {_CAUSAS[suceso.causa]}".replace("de el", "del")
        return ""

    def _causa(self, turno: _Turno, caida: Salud) -> str:
        acto = turno.acto(caida.lado)
        if caida.causa in _CAUSAS:
            return _CAUSAS[caida.causa]
        assert isinstance(acto, Ataque)
        return f"el retroceso de {self.rotulo(acto.movimiento)}"

    def _derrota(self) -> str:
        caida = self.ultimo.caida(0)
        assert caida
        if len(self.estado.salud[0]) > 1 and (falta := self._falta()):
            return falta
        ultimo = self.ultimo.acto(0)
        if isinstance(caida, Salud) and caida.causa == "retroceso" and isinstance(ultimo, Ataque):
            return (
                f"si después {self.rotulo(ultimo.pokemon)} usa {self.rotulo(ultimo.movimiento)}, "
                "cae por el retroceso sin ganar"
            )
        if self.duelo:
            final = self._final(1, f"{self.el} ")
        elif isinstance(caida, Salud):
            final = f"{self._causa(self.ultimo, caida)} debilita a {self.rotulo(caida.pokemon)}"
        else:
            final = f"{self.rotulo(caida.pokemon)} {enumerar(self._remate(self.ultimo, caida))}"
        for turno in self.turnos[1:]:
            if isinstance(acto := turno.acto(0), Fallo) and acto.causa == "precision":
                if acto == self.primero.acto(0):
                    return f"si vuelve a fallar, {final}"
                return f"luego {self._tropiezo(turno, acto)} y {final}"
        if len(self.estado.salud[0]) > 1:
            return f"te quedas sin nadie cuando {final}"
        despues = len(self.turnos) - 1
        if despues > 1:
            return f"{final} {_NUMEROS[despues]} turnos después"
        return f"{final} {'en el turno siguiente' if despues else 'en ese mismo turno'}"

    def _bajas(self) -> str:
        """Who knocks out each of the rival's, of those that are still untold."""
        victimas: dict[tuple[str, str], list[str]] = {}
        for turno in self.turnos:
            caida = turno.caida(1)
            if isinstance(caida, Ataque) and turno is not self.primero:
                con = f" con {self.rotulo(caida.movimiento)}"
                if turno.ficha(caida).prioridad > 0 and not turno.mas_veloz(0):
                    con = f" con la prioridad de {self.rotulo(caida.movimiento)}"
                clave, victima = (self.rotulo(caida.pokemon), con), caida.objetivo
            elif isinstance(caida, Salud):
                clave, victima = (self._causa(turno, caida), ""), caida.pokemon
            else:
                continue
            victimas.setdefault(clave, []).append(f"a {self.rotulo(victima)}")
        frases, anterior = [], self.yo if self.accion.entrante is None else ""
        for (quien, con), suyas in victimas.items():
            frases.append(
                f"{'' if quien == anterior else f'{quien} '}debilita {enumerar(suyas)}{con}"
            )
            anterior = quien
        return enumerar(frases)
