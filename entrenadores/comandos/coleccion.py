from entrenadores import catalogo, cuentas, equipos, intercambios, inventario, reglas
from entrenadores.fichas import RAREZAS, TIPOS
from nucleo.comandos import Sesion, comando
from nucleo.mensajes.coleccion import (
    INTERCAMBIAR,
    INTERCAMBIOS,
    INVENTARIO,
    LIBERAR,
    POKEDEX,
    VER,
    DatosDeIntercambio,
    Intercambios,
    Inventario,
    Pokedex,
    PokemonLiberado,
    PokemonVisto,
)
from nucleo.nombres import identificador, una_de
from nucleo.paginas import paginar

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
    lista = inventario.de(otro.pk if otro else sesion.entrenador_id)
    if buscado := identificador(texto):
        lista = [p for p in lista if buscado in p.especie or buscado in (*p.tipos, p.rareza)]
    if tipo is not None:
        tipo = una_de("tipo", tipo, TIPOS)
        lista = [pokemon for pokemon in lista if tipo in pokemon.tipos]
    if rareza is not None:
        rareza = una_de("rareza", rareza, RAREZAS)
        lista = [pokemon for pokemon in lista if pokemon.rareza == rareza]
    lista.sort(key=inventario.ORDENES[una_de("orden", orden, inventario.ORDENES)])
    lista, cuenta = paginar(lista, pagina)
    usuario = otro.username if otro else sesion.usuario
    return {"usuario": usuario, "pokemon": [pokemon.datos() for pokemon in lista], **cuenta}


@comando(
    "ver <pokemon>",
    responde=VER,
    ayuda="Muestra las estadísticas, los movimientos y la evolución de un Pokémon.",
    grupo=GRUPO,
    ejemplo="ver pikachu",
    completa=("pokemon",),
    resto=True,
    lectura=True,
)
def ver(sesion: Sesion, nombre: str) -> PokemonVisto:
    todos = inventario.de(sesion.entrenador_id)
    especie = catalogo.vigente().especies.get(identificador(nombre))
    if especie and all(pokemon.especie != especie.nombre for pokemon in todos):
        pokemon = reglas.Ejemplar.de(especie, reglas.NIVEL_INICIAL)
    else:
        (pokemon,) = inventario.elegir(todos, [nombre])
    en_el_tope = pokemon.nivel >= reglas.NIVEL_MAXIMO
    return {
        "pokemon": pokemon.datos(),
        "propio": pokemon in todos,
        "xp_requerida": None if en_el_tope else reglas.xp_requerida(pokemon.nivel),
        "equipos": equipos.nombres(sesion.entrenador_id, con=pokemon.id),
    }


@comando(
    "pokedex [tengo|faltan] [pagina=1]",
    responde=POKEDEX,
    ayuda="Muestra qué especies tienes y cuáles te faltan.",
    grupo=GRUPO,
    ejemplo="pokedex faltan",
    completa=("tengo|faltan",),
    lectura=True,
    paginado=True,
)
def pokedex(sesion: Sesion, cuales: str | None = None, *, pagina: str | None = None) -> Pokedex:
    todas = lista = inventario.pokedex(sesion.entrenador_id)
    if cuales is not None:
        tengo = una_de("filtro", cuales, ("tengo", "faltan")) == "tengo"
        lista = [especie for especie in todas if bool(especie["copias"]) == tengo]
    lista, cuenta = paginar(lista, pagina)
    tenidas = sum(bool(especie["copias"]) for especie in todas)
    return {"especies": lista, "tenidas": tenidas, "existentes": len(todas), **cuenta}


@comando(
    "liberar <pokemon>",
    responde=LIBERAR,
    ayuda="Suelta un Pokémon para siempre, a cambio de unas monedas. Si tienes varias copias, "
    "el nombre elige la de más nivel: usa su #id para elegir otra.",
    grupo=GRUPO,
    ejemplo="liberar #12",
    completa=("pokemon",),
    resto=True,
)
def liberar(sesion: Sesion, nombre: str) -> PokemonLiberado:
    pokemon, monedas = inventario.liberar(sesion.entrenador_id, nombre)
    intercambios.caducar(sesion, sesion.entrenador_id)
    return {
        "pokemon": pokemon.datos(),
        "ganadas": reglas.MONEDAS_POR_LIBERAR[pokemon.rareza],
        "monedas": monedas,
        "equipos": equipos.nombres(sesion.entrenador_id, con=pokemon.id),
    }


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
