"""A player's board: all that the open decision needs, and little else."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from batallas.motor.estado import LADOS
from batallas.tactica.dano import velocidad
from batallas.tactica.estado import VELOCIDAD
from batallas.tactica.lectura import estado_de
from nucleo.mensajes.batalla import LadoPublico, Opcion, Vista
from nucleo.mensajes.pokemon import DatosDePokemon
from pokebatalla.consola import movimientos, relato
from pokebatalla.consola.amenazas import amenazas
from pokebatalla.consola.contexto import Contexto
from pokebatalla.consola.figuras import nombre, tipos
from pokebatalla.consola.piezas import (
    AVISO,
    BIEN,
    MAL,
    ORDEN,
    TENUE,
    Seguidos,
    cuenta,
    marco,
    tabla,
)

TURNOS_DE_AVISO = 10
NUMEROS = "1234"


def tablero(
    vista: Vista, contexto: Contexto, titulo: str = "", teclas: str = NUMEROS
) -> RenderableType:
    """`teclas` labels the four moves, and then the bench if it is long enough."""
    activo = vista["propio"]["activo"]
    if activo is None:
        seis = fichas(vista["prestados"], numeradas=True)
        return marco(titulo or "Elige tres. Tu rival ve los mismos", seis)
    campo = cara_a_cara(vista, contexto)
    titulo = titulo or f"Turno {vista['turno']}"
    if not activo["salud_actual"]:
        partes = campo, "", *_relevos(vista, activo, teclas), *_del_rival(vista, contexto)
        return marco(f"{titulo} · Elige quién entra", *partes, estilo=AVISO)
    if (quedan := vista.get("turnos_restantes", TURNOS_DE_AVISO + 1)) <= TURNOS_DE_AVISO:
        titulo += f" · En {cuenta(quedan, 'turno')} gana quien tenga más salud"
    opciones = [_opciones(vista, activo, contexto, teclas)] if vista["opciones"] else []
    return marco(
        titulo,
        campo,
        _quien_es_mas_veloz(vista),
        *opciones,
        _banca(vista, activo, contexto, teclas),
        *_del_rival(vista, contexto),
    )


def cara_a_cara(vista: Vista, contexto: Contexto) -> RenderableType:
    propio = vista["propio"]
    lado: LadoPublico = {
        "usuario": propio["usuario"],
        "activo": propio["activo"],
        "equipo": propio["equipo"],
        "restantes": sum(pokemon["salud_actual"] > 0 for pokemon in propio["equipo"]),
    }
    return relato.campo(lado, vista["rival"], contexto, propio["usuario"])


def fichas(varios: Sequence[DatosDePokemon], *, numeradas: bool = False) -> RenderableType:
    """Each one's statistics, and what its moves do."""
    partes: list[RenderableType] = []
    for p in varios:
        queda = f"{p['salud_actual']}/" * (p["salud_actual"] < p["salud_maxima"])
        cifras = f"salud {queda}{p['salud_maxima']} atq {p['ataque']} def {p['defensa']}"
        quien = Text.assemble((f"{nombre(p['especie'])} ", "bold"), tipos(p["tipos"]))
        cabecera = quien, Text(f"{cifras} vel {p['velocidad']}", TENUE)
        partes.append(_ficha(f"{p['id']}" if numeradas else "·", cabecera, p))
    return Group(*partes)


def equipos(vista: Vista) -> Iterator[RenderableType]:
    """What the tactical rules leave open: the lent six, or the rival's three."""
    if "prestados" in vista:
        if vista["propio"]["activo"]:
            yield marco("Los seis prestados", fichas(vista["prestados"], numeradas=True))
    elif suyos := vista["rival"].get("equipo"):
        yield marco(f"El equipo de {vista['rival']['usuario']}", fichas(suyos))


def _ficha(numero: str, cabecera: Sequence[Text], pokemon: DatosDePokemon) -> RenderableType:
    fila = Table.grid(padding=(0, 1))
    fila.add_column(style=ORDEN, no_wrap=True)
    fila.add_column(overflow="fold")
    suyos = [movimientos.resumen(movimiento) for movimiento in pokemon["movimientos"]]
    fila.add_row(numero, Group(Seguidos(cabecera), Seguidos(suyos, " · ")))
    return fila


def _quien_es_mas_veloz(vista: Vista) -> Text:
    if not vista["opciones"]:
        return Text()
    if vista["mas_veloz"] is None:
        return Text("Igual de veloces: el orden se sortea.", TENUE)
    quien, ataca, estilo = (
        ("Eres más veloz", "atacas", BIEN)
        if vista["mas_veloz"] == "propio"
        else ("El rival es más veloz", "ataca", AVISO)
    )
    if "tabla" not in vista:  # The classic rules hide the rival's speed, and have no priority.
        return Text(f"{quien}: {ataca} primero.", estilo)
    estado = estado_de(vista)
    menor, mayor = sorted(
        velocidad(estado.activo(n), estado.etapas[n][VELOCIDAD], estado.condicion(n)) for n in LADOS
    )
    con_prioridad = any(m.prioridad for n in LADOS for m in estado.activo(n).movimientos)
    salvo = ", salvo por prioridad" * con_prioridad
    return Text(f"{quien}, {mayor} contra {menor}: {ataca} primero{salvo}.", estilo)


def _opciones(
    vista: Vista, activo: DatosDePokemon, contexto: Contexto, teclas: str
) -> RenderableType:
    amplio = contexto.ancho >= relato.ANCHO_PARA_DOS_COLUMNAS
    filas = tabla(*[""] * (3 if amplio else 2))
    rival = vista["rival"]["activo"]
    ancho = max(len(_rango(opcion)) for opcion in vista["opciones"])
    pares = zip(activo["movimientos"], vista["opciones"], strict=True)
    for n, (movimiento, opcion) in enumerate(pares):
        titulo = movimientos.nombrar(movimiento["nombre"], movimiento["tipo"])
        partes = list(_pronostico(opcion, rival["salud_actual"] if rival else 0, amplio, ancho))
        partes.append(Text(", ".join(movimientos.notas(movimiento))))
        if opcion.get("fallaria") and opcion["efectividad"]:
            partes.append(Text("ahora fallaría", AVISO))
        tipo = [tipos([movimiento["tipo"]])] if amplio else []
        filas.add_row(Text.assemble(_tecla(teclas, n), titulo), *tipo, Seguidos(partes))
    return filas


def _tecla(teclas: str, puesto: int) -> Text:
    return Text.assemble((f"{teclas[puesto]} ", ORDEN)) if puesto < len(teclas) else Text()


def _rango(opcion: Opcion) -> str:
    minimo, maximo = opcion["dano_minimo"], opcion["dano_maximo"]
    return f"{minimo}" if minimo == maximo else f"{minimo}-{maximo}"


def _pronostico(opcion: Opcion, restante: int, amplio: bool, ancho: int) -> Iterator[Text]:
    minimo, maximo, factor = opcion["dano_minimo"], opcion["dano_maximo"], opcion["efectividad"]
    dano = _rango(opcion).ljust(ancho)
    if not factor:
        yield relato.eficacia(factor)
    elif maximo and not amplio:
        yield Text(f"{dano} ×{factor:g}")
    elif maximo:
        yield Text(f"daño {dano}")
        if factor != 1:
            yield relato.eficacia(factor)
        if maximo >= restante:
            yield Text("¡remata!", BIEN) if minimo >= restante else Text("¿remata?", TENUE)


def _banca(vista: Vista, activo: DatosDePokemon, contexto: Contexto, teclas: str) -> RenderableType:
    amplio = contexto.ancho >= relato.ANCHO_PARA_DOS_COLUMNAS
    filas = tabla(*[""] * (4 if amplio else 2))
    companeros = [p for p in vista["propio"]["equipo"] if p["id"] != activo["id"]]
    for n, p in enumerate(companeros):
        rotulo = Text("" if n else "Banca:", TENUE)
        celdas = [relato.con_salud(p)]
        if p["salud_actual"]:
            celdas = [_tecla(teclas, 4 + n) + celdas[0], tipos(p["tipos"]), _cruce(vista, p)]
        filas.add_row(rotulo, *(celdas if amplio else [Seguidos(celdas)]))
    return filas


def _relevos(vista: Vista, activo: DatosDePokemon, teclas: str) -> Iterator[RenderableType]:
    banca = [(n, p) for n, p in enumerate(vista["propio"]["equipo"], 1) if p["id"] != activo["id"]]
    for n, (numero, p) in enumerate(banca):
        tecla = f"{numero}" if teclas == NUMEROS else teclas[4 + n : 5 + n]
        if p["salud_actual"]:
            quien = relato.con_salud(p), " ", tipos(p["tipos"]), (f" vel {p['velocidad']}", TENUE)
            yield _ficha(tecla, [Text.assemble(*quien), _cruce(vista, p)], p)


def _del_rival(vista: Vista, contexto: Contexto) -> Iterator[RenderableType]:
    """Its moves and its bench, where the rules show them."""
    rival, puesto = vista["rival"], vista["rival"].get("puesto")
    if puesto is None:
        return
    if (activo := rival["equipo"][puesto])["salud_actual"]:
        yield amenazas(vista, activo, amplio=contexto.ancho >= relato.ANCHO_PARA_DOS_COLUMNAS)
    if banca := relato.banca(rival):
        yield Text.assemble(("En su banca: ", TENUE), banca)


def _cruce(vista: Vista, pokemon: DatosDePokemon) -> Text:
    cruce = next((c for c in vista["banca"] if c["id"] == pokemon["id"]), None)
    if cruce is None:
        return Text()
    inflige, recibe = cruce["inflige"], cruce["recibe"]
    return Text.assemble(
        (f"pega ×{inflige:g}", BIEN if inflige > 1 else MAL if inflige < 1 else TENUE),
        (", ", TENUE),
        (f"recibe ×{recibe:g}", MAL if recibe > 1 else BIEN if recibe < 1 else TENUE),
    )
