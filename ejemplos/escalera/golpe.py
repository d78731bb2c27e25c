"""Exercise 2: the attack with the best expected damage."""


def esperado(opcion: dict) -> float:
    return (opcion["dano_minimo"] + opcion["dano_maximo"]) / 2 * opcion["precision"] / 100


def elegir(vista: dict) -> str:
    notas = {f"ataque {opcion['nombre']}": esperado(opcion) for opcion in vista["opciones"]}
    return max(vista["acciones"], key=lambda accion: notas.get(accion, -1))
