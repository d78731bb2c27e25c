"""From what a player typed to a legal choice."""

from batallas.motor.estado import ATAQUES, CAMBIOS, Accion, Posicion
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar, enumerar, identificador, numero, sugerir


def leer_orden(estado: Posicion, lado: int, nombre: str, argumento: str) -> Accion:
    if nombre == "ataque":
        return leer_ataque(estado, lado, argumento)
    if nombre == "cambiar":
        return leer_cambio(estado, lado, argumento)
    if nombre == "elegir":
        raise ErrorDeJuego(
            "fuera_de_fase", "Tu equipo ya está elegido. Escribe: ataque, cambiar o pasar"
        )
    return Accion.PASAR


def leer_ataque(estado: Posicion, lado: int, texto: str) -> Accion:
    """A move by name, or by position from 1."""
    pokemon = estado.activo(lado)
    buscado = identificador(texto)
    for puesto, movimiento in enumerate(pokemon.movimientos):
        if buscado == movimiento.nombre or buscado == str(puesto + 1):
            return ATAQUES[puesto]
    salida = sugerir(texto, (m.nombre for m in pokemon.movimientos), "Escribe: pasar")
    raise ErrorDeJuego(
        "movimiento_desconocido",
        f"{pokemon.especie.capitalize()} no conoce {citar(texto)}. {salida}",
    )


def leer_cambio(estado: Posicion, lado: int, texto: str) -> Accion:
    """A team member by species, by `#id`, or by position from 1."""
    equipo = estado.instantanea.equipos[lado]
    id, especie = numero(texto), identificador(texto)
    if id is not None and "#" not in texto and 1 <= id <= len(equipo):
        puestos = [id - 1]
    else:
        puestos = [n for n, p in enumerate(equipo) if p.id == id or p.especie == especie]
    banca = [puesto for puesto in estado.en_pie(lado) if puesto != estado.activos[lado]]
    if listos := [puesto for puesto in puestos if puesto in banca]:
        return CAMBIOS[max(listos, key=lambda puesto: equipo[puesto].nivel)]
    nombres = [equipo[puesto].especie for puesto in banca]
    salida = f"Elige: {enumerar(nombres, 'o')}." if banca else "No te queda otro: ataca o pasa."
    if not puestos:
        raise ErrorDeJuego(
            "pokemon_desconocido",
            f"{citar(texto)} no está en tu equipo. {sugerir(texto, nombres, salida)}",
        )
    nombre = equipo[puestos[0]].especie.capitalize()
    if estado.activos[lado] in puestos:
        raise ErrorDeJuego("pokemon_activo", f"{nombre} ya está en el campo. {salida}")
    raise ErrorDeJuego("pokemon_debilitado", f"{nombre} está debilitado. {salida}")
