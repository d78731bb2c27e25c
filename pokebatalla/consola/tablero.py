"""A player's board: all that the open decision needs, and little else."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from nucleo.mensajes.batalla import EnBanca, LadoPublico, Opcion, Vista
from nucleo.mensajes.pokemon import DatosDePokemon
from pokebatalla.consola import movimientos, relato
from pokebatalla.consola.contexto import Contexto
from pokebatalla.consola.figuras import nombre, tipos
from pokebatalla.consola.piezas import AVISO, BIEN, MAL, ORDEN, TENUE, cuenta, marco, tabla

TURNOS_DE_AVISO = 10


def tablero(vista: Vista, contexto: Contexto) -> RenderableType:
    propio, activo = vista["propio"], vista["propio"]["activo"]
    if activo is None:
        return marco("Elige tres de los seis", fichas(vista["prestados"], numeradas=True))
    en_pie = sum(pokemon["salud_actual"] > 0 for pokemon in propio["equipo"])
    lado: LadoPublico = {"usuario": propio["usuario"], "activo": activo, "restantes": en_pie}
    campo = relato.campo(lado, vista["rival"], contexto, propio["usuario"])
    titulo = f"Turno {vista['turno']}"
    if not activo["salud_actual"]:
        partes = campo, "", *_relevos(vista), *_del_rival(vista)
        return marco(f"{titulo} · Elige quién entra", *partes, estilo=AVISO)
    if (quedan := vista.get("turnos_restantes", TURNOS_DE_AVISO + 1)) <= TURNOS_DE_AVISO:
        titulo += f" · En {cuenta(quedan, 'turno')} gana quien tenga más salud"
    opciones = [_opciones(vista, activo, contexto)] if vista["opciones"] else []
    return marco(
        titulo,
        campo,
        _quien_es_mas_veloz(vista),
        *opciones,
        _banca(vista, activo),
        *_del_rival(vista),
    )


def fichas(varios: Sequence[DatosDePokemon], *, numeradas: bool = False) -> RenderableType:
    """Each one's statistics, and what its moves do."""
    partes: list[RenderableType] = []
    for p in varios:
        cifras = f"salud {p['salud_maxima']} atq {p['ataque']} def {p['defensa']}"
        partes += [
            Text.assemble(
                (f"{p['id']} " if numeradas else "", ORDEN),
                (f"{nombre(p['especie'])} ", "bold"),
                tipos(p["tipos"]),
                (f"  {cifras} vel {p['velocidad']}", TENUE),
            ),
            _repertorio(p),
        ]
    return Group(*partes)


def equipos(vista: Vista) -> Iterator[RenderableType]:
    """What the tactical rules leave open: the lent six, or the rival's three."""
    if "prestados" in vista:
        if vista["propio"]["activo"]:
            yield marco("Los seis prestados", fichas(vista["prestados"], numeradas=True))
    elif suyos := vista["rival"].get("equipo"):
        yield marco(f"El equipo de {vista['rival']['usuario']}", fichas(suyos))


def _repertorio(pokemon: DatosDePokemon) -> RenderableType:
    return Padding(movimientos.Repertorio(pokemon["movimientos"]), (0, 0, 0, 2))


def _quien_es_mas_veloz(vista: Vista) -> Text:
    if "mas_veloz" not in vista or not vista["opciones"]:
        return Text()
    if vista["mas_veloz"] is None:
        return Text("Igual de veloces: el orden se sortea.", TENUE)
    if vista["mas_veloz"] == "propio":
        return Text("Eres más veloz: atacas primero.", BIEN)
    return Text("El rival es más veloz: ataca primero.", AVISO)


def _opciones(vista: Vista, activo: DatosDePokemon, contexto: Contexto) -> RenderableType:
    amplio = contexto.ancho >= relato.ANCHO_PARA_DOS_COLUMNAS
    filas = tabla(*[""] * (3 if amplio else 2))
    rival = vista["rival"]["activo"]
    pares = zip(activo["movimientos"], vista["opciones"], strict=True)
    for numero, (movimiento, opcion) in enumerate(pares, 1):
        titulo = movimientos.nombrar(movimiento["nombre"], movimiento["tipo"])
        partes = list(_pronostico(opcion, rival["salud_actual"] if rival else 0, amplio))
        notas = movimientos.notas(movimiento)
        if vista["propio"].get("protegio") and "se protege" in notas:
            notas.append("ahora fallaría")
        if notas:
            partes.append(Text(", ".join(notas)))
        tipo = [tipos([movimiento["tipo"]])] if amplio else []
        filas.add_row(Text.assemble((f"{numero} ", ORDEN), titulo), *tipo, Text("  ").join(partes))
    return filas


def _pronostico(opcion: Opcion, restante: int, amplio: bool) -> Iterator[Text]:
    minimo, maximo, factor = opcion["dano_minimo"], opcion["dano_maximo"], opcion["efectividad"]
    dano = f"{minimo}" if minimo == maximo else f"{minimo}-{maximo}"
    if not factor:
        yield relato.eficacia(factor)
    elif maximo and not amplio:
        yield Text(f"{dano} ×{factor:g}")
    elif maximo:
        yield Text(f"daño {dano:5}")
        if factor != 1:
            yield relato.eficacia(factor)
        if maximo >= restante:
            yield Text("¡remata!", BIEN) if minimo >= restante else Text("¿remata?", TENUE)


def _banca(vista: Vista, activo: DatosDePokemon) -> RenderableType:
    filas = tabla("", "", "", "")
    companeros = [p for p in vista["propio"]["equipo"] if p["id"] != activo["id"]]
    for n, p in enumerate(companeros):
        rotulo = Text("" if n else "Banca:", TENUE)
        if p["salud_actual"]:
            filas.add_row(rotulo, relato.con_salud(p), tipos(p["tipos"]), _cruce(vista, p))
        else:
            filas.add_row(rotulo, relato.con_salud(p))
    return filas


def _relevos(vista: Vista) -> Iterator[RenderableType]:
    for numero, p in enumerate(vista["propio"]["equipo"], 1):
        if p["salud_actual"]:
            cabecera = (f"{numero} ", ORDEN), relato.con_salud(p), " ", tipos(p["tipos"])
            yield Text.assemble(*cabecera, (f" vel {p['velocidad']}  ", TENUE), _cruce(vista, p))
            yield _repertorio(p)


def _del_rival(vista: Vista) -> Iterator[RenderableType]:
    """Its moves and its bench, where the rules show them."""
    rival, puesto = vista["rival"], vista["rival"].get("puesto")
    if puesto is None:
        return
    activo = rival["equipo"][puesto]
    filas = Table.grid(padding=(0, 2))
    filas.add_column(style=TENUE, no_wrap=True)
    filas.add_column(overflow="fold")
    if activo["salud_actual"]:
        filas.add_row("Rival:", movimientos.Repertorio(activo["movimientos"]))
    banca = Text.assemble(("en su banca: ", TENUE), relato.banca(rival))
    filas.add_row("" if filas.row_count else "Rival:", banca)
    yield filas


def _cruce(vista: Vista, pokemon: DatosDePokemon) -> Text:
    cruces: list[EnBanca] = vista.get("banca", [])
    cruce = next((c for c in cruces if c["id"] == pokemon["id"]), None)
    if cruce is None:
        return Text()
    inflige, recibe = cruce["inflige"], cruce["recibe"]
    return Text.assemble(
        (f"pega ×{inflige:g}", BIEN if inflige > 1 else MAL if inflige < 1 else TENUE),
        (", ", TENUE),
        (f"recibe ×{recibe:g}", MAL if recibe > 1 else BIEN if recibe < 1 else TENUE),
    )
