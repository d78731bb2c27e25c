"""A key moment in words for a twelve-year-old. Every figure comes from the position."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from academia.analisis.alineacion import MalaAlineacion
from academia.analisis.decisiones import Hallazgo
from academia.analisis.suerte import Golpe, Lance
from batallas.motor.azar import PORCENTAJE_MAXIMO, PORCENTAJE_MINIMO
from batallas.motor.estado import Accion, Fase, Posicion
from batallas.motor.sucesos import Debilitado
from batallas.tactica.dano import dano, factor_de_tipo, velocidad
from batallas.tactica.estado import ATAQUE, DEFENSA, SIN_ETAPAS, VELOCIDAD, Estado, Marcas
from batallas.tactica.movimiento import por_que_fallaria
from batallas.tactica.sucesos import Condicion, Despertar, Etapa, Fallo, Impedido
from entrenadores.fichas import FichaDeMovimiento
from entrenadores.reglas import Ejemplar
from nucleo.nombres import enumerar

Rotulo = Callable[[str], str]
_CONDICIONES = {
    "sueno": ("dormir", "dormido, pierde de 1 a 3 turnos"),
    "paralisis": ("paralizar", "paralizado, va a la mitad de velocidad y a veces no se mueve"),
    "quemadura": ("quemar", "quemado, hace la mitad de daño y pierde salud cada turno"),
    "veneno": ("envenenar", "envenenado, pierde salud cada turno"),
}
_ESTADISTICAS = {"ataque": "el ataque", "defensa": "la defensa", "velocidad": "la velocidad"}
_NO_SIRVE = {
    "inmune": "no afecta a ese rival",
    "ya_tiene_condicion": "el rival ya tenía una condición",
    "otro_duerme": "otro de su equipo ya dormía",
    "etapa_al_limite": "ya no podía cambiar más",
    "repetido": "falla si se usa dos veces seguidas",
}


def de_cada_diez(parte: float) -> str:
    """Tenths, since a hundred imagined battles support no more."""
    veces = round(10 * parte)
    return (
        "casi nunca"
        if not veces
        else "casi siempre"
        if veces == 10
        else f"{veces} de cada 10 veces"
    )


def si_nadie_cambia(*estados: Posicion) -> str:
    """To follow a figure of the curve's players, who never switch, wherever someone still could."""
    en_pie = (sum(map(bool, salud)) for e in estados if not e.desenlace for salud in e.salud)
    return " Así sale si nadie cambia de Pokémon." if max(en_pie, default=0) > 1 else ""


def de_la_alineacion(hallada: MalaAlineacion, prestados: Sequence[Ejemplar], rotulo: Rotulo) -> str:
    nombres, duelos = [rotulo(pokemon.especie) for pokemon in prestados], hallada.duelos
    buena, mala = hallada.buena.puestos, hallada.mala.puestos
    entra = max(set(buena) - set(mala), key=lambda n: (duelos[n], n), default=None)
    sale = min(set(mala) - set(buena), key=lambda n: (duelos[n], n), default=None)
    if entra is None or sale is None:
        causa = "Elegiste bien los tres, pero el orden también cuenta."
    elif duelos[entra] > duelos[sale]:
        causa = (
            f"Dejaste fuera a {nombres[entra]}, que uno contra uno suele ganar a {duelos[entra]} "
            f"de los otros cinco. {nombres[sale]}, que sí elegiste, "
            + (f"solo a {duelos[sale]}." if duelos[sale] else "a ninguno.")
        )
    else:
        causa = "Había un trío mejor entre los seis."
    trio = enumerar((nombres[n] for n in buena), "e" if nombres[buena[-1]][:1] == "I" else "y")
    return (
        f"{causa} Sin saber qué elige el rival, con {trio}, en ese "
        f"orden, ganas {de_cada_diez(hallada.con_la_buena)}; con tu equipo, "
        f"{de_cada_diez(hallada.con_la_mala)}."
    )


class _Ficha(NamedTuple):
    """A Pokémon as it stands, or as it would on entering."""

    pokemon: Ejemplar
    nombre: str
    salud: int
    marcas: Marcas
    etapas: tuple[int, ...]

    @property
    def rapidez(self) -> int:
        return velocidad(self.pokemon, self.etapas[VELOCIDAD], self.marcas.condicion)


class _Impacto(NamedTuple):
    movimiento: FichaDeMovimiento
    factor: float
    minimo: int
    maximo: int

    @property
    def cifra(self) -> str:
        return (
            f"{self.minimo}" if self.minimo == self.maximo else f"de {self.minimo} a {self.maximo}"
        )


class Narrador:
    """One position, told to the player on `lado`."""

    def __init__(self, estado: Posicion, lado: int, rotulo: Rotulo) -> None:
        self._estado, self._lado, self._rotulo = estado, lado, rotulo
        self._propio = self._ficha(lado, estado.activos[lado])
        self._rival = self._ficha(1 - lado, estado.activos[1 - lado])

    def jugada(self, accion: Accion) -> str:
        """To follow `con`: `Placaje`, or `el cambio a Onix`."""
        if accion.movimiento is not None:
            return self._rotulo(self._propio.pokemon.movimientos[accion.movimiento].nombre)
        if accion.entrante is None:
            return "pasar"
        nombre = self._rotulo(self._ficha(self._lado, accion.entrante).pokemon.especie)
        return nombre if self._estado.fase is Fase.RELEVO else f"el cambio a {nombre}"

    def decision(self, hallazgo: Hallazgo, sin_tiempo: bool) -> str:
        buena, mala = hallazgo.buena, hallazgo.mala
        con, sin = de_cada_diez(hallazgo.con_la_buena), de_cada_diez(hallazgo.con_la_mala)
        otra = "pasando el turno" if mala is Accion.PASAR else f"con {self.jugada(mala)}"
        como = "Sin saber a quién guarda el rival" if hallazgo.a_ciegas else "Repitiendo desde aquí"
        frases = [
            "Se te acabó el tiempo." if sin_tiempo else "",
            *self._por_que(buena, mala),
            f"{como}, con {self.jugada(buena)} ganas {con}; {otra}, {sin}.",
        ]
        return " ".join(_con_mayuscula(frase) for frase in frases if frase)

    def suerte(self, golpe: Golpe) -> str:
        con, sin = (1 - p if self._lado else p for p in (golpe.con, golpe.sin))
        lance = golpe.lance
        veces = f"Pasa {round(100 * lance.probabilidad)} de cada 100 veces."
        if lance.turno.despues.desenlace:
            cifras = f"Así terminó la batalla; si no pasa, ganas {de_cada_diez(sin)}."
        else:
            cifras = f"Después de eso ganas {de_cada_diez(con)}; si no pasa, {de_cada_diez(sin)}."
        cifras += si_nadie_cambia(lance.turno.despues, lance.otro_estado)
        return f"{'Buena' if con > sin else 'Mala'} suerte: {self._lance(lance)}. {veces} {cifras}"

    def _por_que(self, buena: Accion, mala: Accion) -> list[str]:
        if buena.entrante is not None:
            entra = self._ficha(self._lado, buena.entrante)
            if mala.entrante is not None:
                return self._entre_dos(entra, self._ficha(self._lado, mala.entrante))
            return [self._inutil(mala), *self._entre_dos(entra, self._propio)]
        if buena.movimiento is None:
            return []
        mejor = self._impacto(self._propio, self._rival, buena.movimiento)
        if mala.entrante is not None:
            return [self._virtud(mejor), self._coste_del_cambio(mala.entrante)]
        if mala.movimiento is None:
            return [self._virtud(mejor)]
        peor = self._impacto(self._propio, self._rival, mala.movimiento)
        return [self._virtud(mejor), self._inutil(mala) or self._defecto(peor, mejor)]

    def _virtud(self, impacto: _Impacto) -> str:
        propio, rival, movimiento = self._propio, self._rival, impacto.movimiento
        nombre = self._rotulo(movimiento.nombre)
        if not movimiento.poder:
            return self._apoyo(movimiento)
        if impacto.minimo >= rival.salud:
            si_acierta = ", si acertaba," if movimiento.precision < 100 else ""
            frase = f"{nombre}{si_acierta} bastaba para debilitar a {rival.nombre}"
        else:
            eficaz = " es muy eficaz y" if impacto.factor > 1 else ""
            frase = f"{nombre}{eficaz} le quitaba {impacto.cifra} de salud a {rival.nombre}"
            frase += f", que tenía {rival.salud}"
        if movimiento.prioridad > 0 and propio.rapidez <= rival.rapidez:
            return f"{frase}. Tiene prioridad: va antes que un ataque normal."
        for efecto in movimiento.efectos:
            if efecto.clase == "drenar":
                return f"{frase}. Además, cura a quien lo usa."
            if efecto.clase == "etapa_rival" and efecto.probabilidad == 100 and efecto.cantidad < 0:
                return f"{frase}. Además, baja {_ESTADISTICAS[efecto.cual]} del rival."
        return f"{frase}."

    def _apoyo(self, movimiento: FichaDeMovimiento) -> str:
        propio, rival = self._propio, self._rival
        nombre, efecto = self._rotulo(movimiento.nombre), movimiento.efectos[0]
        if self._causa(propio.pokemon.movimientos.index(movimiento)):
            return ""
        if efecto.clase == "condicion":
            verbo, consecuencia = _CONDICIONES[efecto.cual]
            return f"{nombre} podía {verbo} a {rival.nombre}: {consecuencia}."
        if efecto.clase == "proteger":
            sufre = rival.marcas.condicion in ("quemadura", "veneno")
            mientras = ", que mientras tanto seguía perdiendo salud" if sufre else ""
            return f"{nombre} paraba el golpe de {rival.nombre}{mientras}."
        amenaza = self._mas_fuerte(rival, propio)
        margen = ""
        if amenaza and amenaza.maximo < propio.salud:
            margen = (
                f" Había tiempo: {propio.nombre} tenía {propio.salud} de salud, y {rival.nombre} "
                f"le quitaba como mucho {amenaza.maximo} por golpe."
            )
        if efecto.clase == "curar":
            cura = propio.pokemon.salud_maxima * efecto.cantidad // 100
            return f"{nombre} le devolvía hasta {cura} de salud a {propio.nombre}.{margen}"
        if efecto.cual not in _ESTADISTICAS:
            return ""
        quien = propio if efecto.clase == "etapa_propia" else rival
        verbo = "subía" if efecto.cantidad > 0 else "bajaba"
        cuales = enumerar(
            _ESTADISTICAS[otro.cual]
            for otro in movimiento.efectos
            if otro.clase == efecto.clase and (otro.cantidad > 0) == (efecto.cantidad > 0)
        )
        return f"{nombre} le {verbo} {cuales} a {quien.nombre} mientras no se retirara.{margen}"

    def _defecto(self, peor: _Impacto, mejor: _Impacto) -> str:
        propio, rival, movimiento = self._propio, self._rival, peor.movimiento
        nombre = self._rotulo(movimiento.nombre)
        if not movimiento.poder:
            return f"{nombre} no hace daño. {self._peligro()}".strip()
        if mejor.movimiento.prioridad > movimiento.prioridad and propio.rapidez < rival.rapidez:
            return self._peligro() or f"Con {nombre}, {rival.nombre} atacaba antes."
        if peor.maximo < mejor.maximo and peor.minimo < rival.salud:
            eficaz = " es poco eficaz y" if peor.factor < 1 else ""
            return f"{nombre}{eficaz} solo quitaba {peor.cifra}."
        if mejor.movimiento.poder and movimiento.precision < mejor.movimiento.precision:
            return f"{nombre} falla {100 - movimiento.precision} de cada 100 veces."
        for efecto in movimiento.efectos:
            if efecto.clase == "retroceso":
                return f"{nombre} también daña a quien lo usa."
            if efecto.clase == "etapa_propia" and efecto.cantidad < 0:
                return f"{nombre} le baja {_ESTADISTICAS[efecto.cual]} a quien lo usa."
        if peor.maximo < rival.salud and not mejor.movimiento.poder:
            return f"Un golpe de {nombre} no bastaba: quitaba {peor.cifra}, de {rival.salud}."
        return ""

    def _peligro(self) -> str:
        propio, rival = self._propio, self._rival
        amenaza = self._mas_fuerte(rival, propio)
        if not amenaza or amenaza.maximo < propio.salud or rival.marcas.condicion == "sueno":
            return ""
        veloz = " era más veloz y" if rival.rapidez > propio.rapidez else ""
        return _con_mayuscula(
            f"{rival.nombre}{veloz} podía debilitar a {propio.nombre} de un golpe."
        )

    def _inutil(self, accion: Accion) -> str:
        causa = None if accion.movimiento is None else self._causa(accion.movimiento)
        return f"{self.jugada(accion)} no servía: {_NO_SIRVE[causa]}." if causa in _NO_SIRVE else ""

    def _causa(self, cual: int) -> str | None:
        estado = self._estado
        return por_que_fallaria(estado, self._lado, cual) if isinstance(estado, Estado) else None

    def _coste_del_cambio(self, entrante: int) -> str:
        entra = self._ficha(self._lado, entrante)
        amenaza = self._mas_fuerte(self._rival, entra)
        if not amenaza:
            return "Cambiar gasta el turno."
        if amenaza.maximo >= entra.salud:
            return f"Cambiar gasta el turno, y {entra.nombre} podía caer nada más entrar."
        return (
            f"Cambiar gasta el turno, y {entra.nombre} podía perder hasta {amenaza.maximo} de "
            "salud al entrar."
        )

    def _entre_dos(self, bueno: _Ficha, malo: _Ficha) -> list[str]:
        """Only what favours the first."""
        rival, frases = self._rival, []
        if not rival.salud:
            return []
        da, daba = self._mas_fuerte(bueno, rival), self._mas_fuerte(malo, rival)
        if da and (not daba or min(da.maximo, rival.salud) > 1.2 * daba.maximo):
            frases.append(
                f"{bueno.nombre} le quita hasta {da.maximo} de salud a {rival.nombre} con "
                f"{self._rotulo(da.movimiento.nombre)}; {malo.nombre}, "
                + (f"solo hasta {daba.maximo}." if daba else "nada.")
            )
        aguanta, aguantaba = self._golpes(rival, bueno), self._golpes(rival, malo)
        if aguantaba and not aguanta:
            frases.append(f"Los ataques de {rival.nombre} no afectan a {bueno.nombre}.")
        elif aguantaba and aguanta > aguantaba:
            frases.append(
                f"{rival.nombre} necesita al menos {aguanta} golpes para debilitar a "
                f"{bueno.nombre}; a {malo.nombre} puede debilitarlo con {aguantaba}."
            )
        if bueno.rapidez > rival.rapidez >= malo.rapidez and len(frases) < 2:
            frases.append(f"{bueno.nombre} es más veloz que {rival.nombre}, y {malo.nombre} no.")
        if min(malo.etapas) < 0 and len(frases) < 2:
            frases.append(f"Al retirarse, {malo.nombre} recupera lo que le habían bajado.")
        return frases or [f"Así guardabas a {malo.nombre} para más adelante."]

    def _lance(self, lance: Lance) -> str:
        despues, lado = lance.turno.despues, lance.lado
        # Those that fought: after any switch, and before any replacement.
        puestos = [
            lance.turno.antes.activos[n] if jugada.entrante is None else jugada.entrante
            for n, jugada in enumerate[Any](lance.turno.jugadas)
        ]
        quien, otro = (self._ficha(n, puestos[n]) for n in (lado, 1 - lado))
        jugada: Any = lance.turno.jugadas[lado]
        if lance.dado == "desempate":
            return f"los dos eran igual de veloces, y el sorteo dejó ir primero a {quien.nombre}"
        nombre = self._rotulo(quien.pokemon.movimientos[jugada.movimiento].nombre)
        clases = {(type(suceso), suceso.lado) for suceso in lance.turno.sucesos}
        if lance.dado == "condicion":
            if (Despertar, lado) in clases:
                return f"{quien.nombre} se despertó pronto"
            if any(type(s) is Impedido and s[::2] == (lado, "sueno") for s in lance.turno.sucesos):
                return f"{quien.nombre} siguió dormido"
            return f"la parálisis no dejó moverse a {quien.nombre}"
        if lance.dado == "precision":
            fallos = (s for s in lance.turno.sucesos if type(s) is Fallo and s.lado == lado)
            fallo = any(suceso.causa == "precision" for suceso in fallos)
            return f"{quien.nombre} {'falló' if fallo else 'acertó'} con {nombre}"
        if lance.dado == "efecto":
            for suceso in (s for s in lance.turno.sucesos if s not in lance.otros_sucesos):
                if type(suceso) is Condicion:
                    return f"{nombre} llegó a {_CONDICIONES[suceso.condicion][0]} a {otro.nombre}"
                if type(suceso) is Etapa:
                    verbo = "subió" if suceso.cambio > 0 else "bajó"
                    a = quien if suceso.lado == lado else otro
                    return f"{nombre} le {verbo} {_ESTADISTICAS[suceso.estadistica]} a {a.nombre}"
            return f"el efecto de {nombre} dependía del azar"
        otras = {(type(suceso), suceso.lado) for suceso in lance.otros_sucesos}
        for n, ficha in ((1 - lado, otro), (lado, quien)):
            if (Debilitado, n) in clases - otras:
                return f"el daño de {nombre} varía, y esta vez {ficha.nombre} cayó por poco"
            if (Debilitado, n) in otras - clases:
                queda = despues.salud[n][puestos[n]]
                return f"el daño de {nombre} varía, y {ficha.nombre} aguantó con {queda} de salud"
        return f"el daño de {nombre} varía, y esta vez cambió el turno"

    def _ficha(self, lado: int, puesto: int) -> _Ficha:
        estado = self._estado
        pokemon, marcas, etapas = estado.instantanea.equipos[lado][puesto], Marcas(), SIN_ETAPAS
        if isinstance(estado, Estado):
            marcas = estado.marcas[lado][puesto]
            if puesto == estado.activos[lado]:
                return self._nombrar(lado, pokemon, puesto, marcas, estado.etapas[lado])
        return self._nombrar(lado, pokemon, puesto, marcas, etapas)

    def _nombrar(
        self, lado: int, pokemon: Ejemplar, puesto: int, marcas: Marcas, etapas: tuple[int, ...]
    ) -> _Ficha:
        """Both sides often have the same species, so each says whose it is."""
        nombre = f"{'tu' if lado == self._lado else 'su'} {self._rotulo(pokemon.especie)}"
        return _Ficha(pokemon, nombre, self._estado.salud[lado][puesto], marcas, etapas)

    def _impacto(self, atacante: _Ficha, defensor: _Ficha, cual: int) -> _Impacto:
        movimiento = atacante.pokemon.movimientos[cual]
        factor = factor_de_tipo(self._estado.instantanea.tabla, movimiento, defensor.pokemon)
        quemado = atacante.marcas.condicion == "quemadura"
        ajustes = atacante.etapas[ATAQUE], defensor.etapas[DEFENSA], quemado
        minimo, maximo = (
            dano(atacante.pokemon, defensor.pokemon, movimiento, factor, porcentaje, *ajustes)
            for porcentaje in (PORCENTAJE_MINIMO, PORCENTAJE_MAXIMO)
        )
        return _Impacto(movimiento, factor, minimo, maximo)

    def _mas_fuerte(self, atacante: _Ficha, defensor: _Ficha) -> _Impacto | None:
        impactos = [
            self._impacto(atacante, defensor, cual)
            for cual, movimiento in enumerate(atacante.pokemon.movimientos)
            if movimiento.usos is None or atacante.marcas.gastados[cual] < movimiento.usos
        ]
        return max((i for i in impactos if i.maximo), key=lambda i: i.maximo, default=None)

    def _golpes(self, atacante: _Ficha, defensor: _Ficha) -> int:
        """The fewest hits that knock it out as things stand, or 0 if none can."""
        impacto = self._mas_fuerte(atacante, defensor)
        return -(-defensor.salud // impacto.maximo) if impacto else 0


def _con_mayuscula(frase: str) -> str:
    return frase[:1].upper() + frase[1:]
