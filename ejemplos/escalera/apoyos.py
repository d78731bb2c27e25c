"""Exercise 4: heal, raise or inflict a status when there is time for it to pay."""

import cruces


def sirve(efecto: dict, mio: dict, suyo: dict, aguanto: float, faltan: float) -> bool:
    """`aguanto` is how many hits mine can take, and `faltan` how many the rival's can."""
    if efecto["clase"] == "curar":
        herido = mio["salud_actual"] / mio["salud_maxima"]
        return herido < 0.5 and aguanto / herido > 2.5
    if efecto["clase"] == "etapa_propia" and efecto["cual"] == "ataque":
        return aguanto > 3 and mio["etapas"]["ataque"] < 2
    if efecto["clase"] == "condicion":
        inmunes = {
            "quemadura": {"fuego"},
            "paralisis": {"electrico"},
            "veneno": {"veneno", "acero"},
        }
        inmune = inmunes.get(efecto["cual"], set()) & set(suyo["tipos"])
        return faltan > 2.5 and not suyo["condicion"] and not inmune
    return False


def elegir(vista: dict) -> str:
    if vista["fase"] == "accion":
        mio, suyo = vista["propio"]["activo"], vista["rival"]["activo"]
        aguanto = mio["salud_actual"] / cruces.dano(vista, suyo, mio)
        faltan = suyo["salud_actual"] / max(1, *(o["dano_minimo"] for o in vista["opciones"]))
        for movimiento, opcion in zip(mio["movimientos"], vista["opciones"], strict=True):
            accion = f"ataque {movimiento['nombre']}"
            if movimiento["poder"] or accion not in vista["acciones"] or not opcion["efectividad"]:
                continue
            if faltan > 1 and any(
                sirve(e, mio, suyo, aguanto, faltan) for e in movimiento["efectos"]
            ):
                return accion
    return cruces.elegir(vista)
