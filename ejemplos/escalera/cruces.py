"""Exercise 3: pick and replace with those that would win their duels."""

import golpe


def dano(vista: dict, uno: dict, otro: dict) -> float:
    """Roughly what the best attack of `uno` takes from `otro`."""
    mejor = 1.0
    for movimiento in uno["movimientos"]:
        puntos = movimiento["poder"] * movimiento["precision"] / 100
        if movimiento["tipo"] in uno["tipos"]:
            puntos *= 1.5
        for tipo in otro["tipos"]:
            puntos *= vista["tabla"].get(movimiento["tipo"], {}).get(tipo, 1)
        mejor = max(mejor, puntos)
    return 0.42 * mejor * uno["ataque"] / otro["defensa"]


def ventaja(vista: dict, mio: dict, suyo: dict) -> float:
    """From 0 to 1. Above one half, `mio` needs fewer hits than `suyo`."""
    doy = suyo["salud_actual"] / dano(vista, mio, suyo) + (mio["velocidad"] < suyo["velocidad"])
    aguanto = mio["salud_actual"] / dano(vista, suyo, mio) + (mio["velocidad"] > suyo["velocidad"])
    return aguanto / (doy + aguanto)


def elegir(vista: dict) -> str:
    if vista["fase"] == "equipo":
        seis = vista["prestados"]
        orden = sorted(seis, key=lambda mio: -sum(ventaja(vista, mio, suyo) for suyo in seis))
        return "elegir " + ",".join(str(pokemon["id"]) for pokemon in orden[:3])
    if vista["fase"] == "relevo":
        en_pie = [pokemon for pokemon in vista["propio"]["equipo"] if pokemon["salud_actual"]]
        mejor = max(en_pie, key=lambda mio: ventaja(vista, mio, vista["rival"]["activo"]))
        return f"cambiar #{mejor['id']}"
    return golpe.elegir(vista)
