from entrenadores import (
    catalogo,
    cuentas,
    equipos,
    intercambios,
    inventario,
    monedero,
    pokedex,
    reglas,
    rotulos,
)
from entrenadores.fichas import RAREZAS, TIPOS, Catalogo, FichaDeEspecie
from nucleo.comandos import Sesion, comando
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.coleccion import (
    INTERCAMBIAR,
    INTERCAMBIOS,
    INVENTARIO,
    LIBERAR,
    MOVIMIENTOS,
    POKEDEX,
    VER,
    DatosDeIntercambio,
    Intercambios,
    Inventario,
    Movimientos,
    MovimientoVisto,
    Pokedex,
    PokemonLiberado,
    PokemonVisto,
    QuienLoConoce,
)
from nucleo.mensajes.firma import Pregunta
from nucleo.nombres import citar, enumerar, identificador, mas_parecido, numero, una_de
from nucleo.paginas import paginar
from nucleo.protocolo import ya_escrita

GRUPO = "Colección"


@comando(
    "inventario [texto] [tipo=fuego] [rareza=raro] [orden=nivel] [de=usuario] [pagina=1]",
    responde=INVENTARIO,
    ayuda="Lista tus Pokémon. Filtra por nombre, tipo o rareza, y ordena por "
    f"{', '.join(inventario.ORDENES)}.",
    grupo=GRUPO,
    ejemplo="inventario tipo=agua orden=nivel",
    completa=("pokemon",),
    lectura=True,
    paginado=True,
)
def ver_inventario(
    sesion: Sesion,
    texto: str = "",
    *,
    tipo: str | None = None,
    rareza: str | None = None,
    orden: str = "id",
    de: str | None = None,
    pagina: str | None = None,
) -> Inventario:
    otro = None if de is None else cuentas.buscar(de)
    buscado = identificador(texto)
    tipo = None if tipo is None else una_de("tipo", tipo, TIPOS)
    rareza = None if rareza is None else una_de("rareza", rareza, RAREZAS)

    def admite(especie: FichaDeEspecie) -> bool:
        return (
            (buscado in especie.nombre or buscado in (*especie.tipos, especie.rareza))
            and tipo in (None, *especie.tipos)
            and rareza in (None, especie.rareza)
        )

    orden = una_de("orden", orden, inventario.ORDENES)
    seleccion = inventario.Seleccion(otro.pk if otro else sesion.entrenador_id, admite, orden)
    lista, cuenta = paginar(seleccion, pagina)
    usuario = otro.username if otro else sesion.usuario
    # One by one: encoding a huge account in one call would stop the event loop.
    escritos = [ya_escrita(pokemon.datos()) for pokemon in lista]
    return {"usuario": usuario, "pokemon": escritos, **cuenta}


@comando(
    "ver <pokemon|movimiento>",
    responde=VER,
    ayuda="Muestra las estadísticas, los movimientos y la evolución de un Pokémon, o qué hace un "
    "movimiento y quién lo conoce.",
    grupo=GRUPO,
    ejemplo="ver pikachu",
    completa=("ficha",),
    resto=True,
    lectura=True,
)
def ver(sesion: Sesion, nombre: str) -> PokemonVisto | MovimientoVisto:
    vigente, buscado = catalogo.vigente(), identificador(nombre)
    especie = vigente.especies.get(buscado)
    if especie is None and numero(nombre) is None:
        if buscado in vigente.movimientos:
            return _ver_movimiento(vigente, buscado)
        parecido = mas_parecido(nombre, [*vigente.especies, *vigente.movimientos])
        if parecido in vigente.movimientos:
            causa = f"{citar(nombre)} no es un Pokémon ni un movimiento."
            raise ErrorDeJuego("pokemon_desconocido", f"{causa} ¿Quisiste decir {parecido}?")
    if especie and not inventario.copias(sesion.entrenador_id, especie.nombre, 1):
        pokemon = reglas.Ejemplar.de(especie, reglas.NIVEL_INICIAL)
    else:
        (pokemon,) = inventario.buscar(sesion.entrenador_id, [nombre])
    en_el_tope = pokemon.nivel >= reglas.NIVEL_MAXIMO
    tacticos = vigente.especies[pokemon.especie].tactica().movimientos
    return {
        "pokemon": pokemon.datos(),
        "propio": pokemon.id != 0,
        "xp_requerida": None if en_el_tope else reglas.xp_requerida(pokemon.nivel),
        "equipos": equipos.nombres(sesion.entrenador_id, con=pokemon.id),
        "valor": reglas.MONEDAS_POR_LIBERAR[pokemon.rareza],
        "tactica": {"movimientos": [movimiento.datos_tacticos() for movimiento in tacticos]},
    }


def _ver_movimiento(vigente: Catalogo, nombre: str) -> MovimientoVisto:
    especies: list[QuienLoConoce] = []
    for especie in vigente.especies.values():
        clasica, tactica = (
            any(movimiento.nombre == nombre for movimiento in juego)
            for juego in (especie.movimientos, especie.movimientos_tacticos)
        )
        if clasica or tactica:
            especies.append({"especie": especie.nombre, "clasica": clasica, "tactica": tactica})
    return {"movimiento": vigente.movimientos[nombre].datos_tacticos(), "especies": especies}


@comando(
    "movimientos [tipo=fuego] [pagina=1]",
    responde=MOVIMIENTOS,
    ayuda="Lista los movimientos, con lo que hace cada uno.",
    grupo=GRUPO,
    ejemplo="movimientos tipo=agua",
    lectura=True,
    paginado=True,
)
def movimientos(
    sesion: Sesion, *, tipo: str | None = None, pagina: str | None = None
) -> Movimientos:
    tipo = None if tipo is None else una_de("tipo", tipo, TIPOS)
    todos = catalogo.vigente().movimientos.values()
    lista, cuenta = paginar([m for m in todos if tipo in (None, m.tipo)], pagina)
    return {"movimientos": [movimiento.datos_tacticos() for movimiento in lista], **cuenta}


@comando(
    "pokedex [tengo|tuve|faltan] [pagina=1]",
    responde=POKEDEX,
    ayuda="Muestra qué especies tienes, cuáles tuviste y cuáles te faltan.",
    grupo=GRUPO,
    ejemplo="pokedex faltan",
    completa=("tengo|tuve|faltan",),
    lectura=True,
    paginado=True,
)
def ver_pokedex(sesion: Sesion, cuales: str | None = None, *, pagina: str | None = None) -> Pokedex:
    todas = lista = pokedex.de(sesion.entrenador_id)
    if cuales is not None:
        filtro = una_de("filtro", cuales, ("tengo", "tuve", "faltan"))
        lista = [
            especie
            for especie in todas
            if filtro
            == ("tengo" if especie["copias"] else "tuve" if especie["tenida"] else "faltan")
        ]
    lista, cuenta = paginar(lista, pagina)
    tenidas = sum(especie["tenida"] for especie in todas)
    return {"especies": lista, "tenidas": tenidas, "existentes": len(todas), **cuenta}


@comando(
    "liberar <pokemon> [preguntar=no] [precio=]",
    responde=LIBERAR,
    ayuda="Suelta un Pokémon para siempre, a cambio de unas monedas. Si tienes varias copias, "
    "el nombre elige la que sobra: la de menos nivel que no esté en un equipo. Con "
    "precio=, solo si sigue valiendo eso.",
    grupo=GRUPO,
    ejemplo="liberar #12",
    completa=("pokemon",),
    resto=True,
)
def liberar(
    sesion: Sesion, nombre: str, *, preguntar: str = "no", precio: str | None = None
) -> PokemonLiberado | Pregunta:
    if una_de("preguntar", preguntar, ("si", "no")) == "si":
        elegido = inventario.sobrante(sesion.entrenador_id, nombre)
        if reparos := _reparos(sesion.entrenador_id, elegido):
            quien = f"{rotulos.rotulo(elegido.especie)} #{elegido.id} (Nv {elegido.nivel})"
            valor = reglas.MONEDAS_POR_LIBERAR[elegido.rareza]
            return {
                "pregunta": f"{quien} {enumerar(reparos)}. ¿Lo liberas para siempre, por {valor} "
                "monedas?",
                "si": f"liberar #{elegido.id} preguntar=no precio={valor}",
            }
    pokemon, monedas = inventario.liberar(sesion.entrenador_id, nombre)
    ganadas = reglas.MONEDAS_POR_LIBERAR[pokemon.rareza]
    monedero.exigir_precio(precio, ganadas, f"{pokemon.especie.title()} #{pokemon.id}")
    intercambios.caducar_con(sesion, pokemon.id)
    return {
        "pokemon": pokemon.datos(),
        "ganadas": ganadas,
        "monedas": monedas,
        "equipos": equipos.nombres(sesion.entrenador_id, con=pokemon.id),
    }


def _reparos(entrenador_id: int, pokemon: reglas.Ejemplar) -> list[str]:
    """Why its trainer might regret releasing it."""
    reparos = []
    if suyos := equipos.nombres(entrenador_id, con=pokemon.id):
        cuales = enumerar(equipos.escritos(entrenador_id, suyos))
        reparos.append(f"juega en {'el equipo' if len(suyos) == 1 else 'los equipos'} {cuales}")
    elif pokemon.id in inventario.en_equipos(entrenador_id):
        reparos.append("juega en tu equipo cargado")
    if len(inventario.copias(entrenador_id, pokemon.especie, 2)) == 1:
        reparos.append("es tu única copia")
    return reparos


@comando(
    "intercambiar <usuario> <mio> <suyo>",
    responde=INTERCAMBIAR,
    ayuda="Ofrece uno de tus Pokémon por uno de otro entrenador. Mira los suyos con: "
    "inventario de=<usuario>",
    grupo=GRUPO,
    ejemplo="intercambiar luis pidgey #31",
    completa=("usuario", "pokemon", "pokemon_ajeno"),
    resto=True,
)
def intercambiar(sesion: Sesion, usuario: str, mio: str, suyo: str) -> DatosDeIntercambio:
    return intercambios.ofrecer(sesion, usuario, mio, suyo)


@comando(
    "intercambios",
    responde=INTERCAMBIOS,
    ayuda="Lista las ofertas sin responder.",
    grupo=GRUPO,
    lectura=True,
)
def ver_intercambios(sesion: Sesion) -> Intercambios:
    recibidos, enviados = intercambios.pendientes(sesion.entrenador_id)
    return {"recibidos": recibidos, "enviados": enviados}
