"""What clients are told of a game. Nothing locked leaves here, nor any other room's story."""

from collections import Counter

from laberintos import imagenes, oraculo
from laberintos.reglas.juego import Efecto, Estado, Fase, Jugada, Resultado, disponibles, jugar
from laberintos.reglas.plano import Accion, Agarrar, Ir, Plano, Salir, Usar
from laberintos.solucionador import Recorrido
from nucleo.mensajes.laberintos import PasoDeRecorrido, Pista, SucesoDeLaberinto, VistaDeLaberinto


def nombre_de(plano: Plano, accion: Accion) -> str:
    match accion:
        case Ir(destino=destino):
            return f"Ir a {plano.habitacion(destino).nombre}"
        case Agarrar(objeto=objeto):
            return f"Agarrar {objeto.nombre}"
        case Usar(objeto=objeto):
            return f"Usar {objeto.nombre}"
        case Salir():
            return "Salir del laberinto"


def nombradas(plano: Plano, estado: Estado, habitacion: int) -> list[tuple[str, Accion]]:
    """A room's actions. Two locks for one item are told apart: `Usar llave`, `Usar llave (2)`."""
    vistas: Counter[str] = Counter()
    acciones = []
    for accion in disponibles(plano, estado, habitacion):
        vistas[nombre := nombre_de(plano, accion)] += 1
        repetida = isinstance(accion, Usar) and vistas[nombre] > 1
        acciones.append((f"{nombre} ({vistas[nombre]})" if repetida else nombre, accion))
    return acciones


def vista(plano: Plano, estado: Estado) -> VistaDeLaberinto:
    """It asks the solver: hold no lock."""
    objetos = [(id, plano.unidades[id].objeto) for id in estado.inventario]
    return {
        "estado": estado.fase.value,
        "habitacion_actual": estado.habitacion,
        "descripcion": plano.habitacion(estado.habitacion).descripcion,
        "habitaciones": [
            {
                "id": habitacion.id,
                "nombre": habitacion.nombre,
                "imagen": imagenes.direccion(habitacion.imagen),
                "inicial": habitacion.id == plano.inicial,
                "final": habitacion.id == plano.final,
                "acciones": [
                    {"id": accion.id, "nombre": nombre, "tipo": type(accion).__name__.lower()}
                    for nombre, accion in nombradas(plano, estado, habitacion.id)
                ],
            }
            for habitacion in plano.habitaciones
        ],
        "inventario": [
            {"id": id, "nombre": objeto.nombre, "descripcion": objeto.descripcion}
            for id, objeto in objetos
        ],
        "capacidad": plano.capacidad,
        "mapa": [
            {
                "id": id,
                "puertas": [a.destino for a in disponibles(plano, estado, id) if isinstance(a, Ir)],
            }
            for id in sorted(estado.visitadas)
        ],
        "pasos": estado.pasos,
        "ganable": oraculo.vistazo(plano, estado) if estado.fase == Fase.EN_CURSO else None,
    }


def suceso(plano: Plano, efecto: Efecto) -> SucesoDeLaberinto:
    return {"resultado": efecto.resultado.value, "mensaje": _relatar(plano, efecto)}


def pista(plano: Plano, estado: Estado) -> Pista:
    """The next step of the shortest way out. Slow: hold no lock."""
    solucion = oraculo.resolver(plano, estado)
    datos: Pista = {
        "ganable": solucion.ganable,
        "accion": None,
        "tirar": None,
        "faltan": solucion.par,
        "mensaje": "",
    }
    if solucion.ganable is False:
        return {**datos, "mensaje": "Desde aquí ya no hay salida. Abandona y empieza de nuevo."}
    if solucion.recorrido is None:
        mensaje = "El gato no da con el camino: hay demasiadas opciones. Avanza y pregunta luego."
        return {**datos, "mensaje": mensaje}
    jugada = solucion.recorrido.jugadas[0]
    nombre = _nombrar_jugada(plano, estado, jugada)
    datos["tirar" if jugada.verbo == "tirar" else "accion"] = {"id": jugada.id, "nombre": nombre}
    resto = f" Estás a {contar_pasos(solucion.par)} de escapar." if solucion.par else ""
    return {**datos, "mensaje": f"Prueba a {nombre[0].lower()}{nombre[1:]}.{resto}"}


def pasos_de(plano: Plano, estado: Estado, recorrido: Recorrido) -> list[PasoDeRecorrido]:
    pasos: list[PasoDeRecorrido] = []
    for jugada in recorrido.jugadas:
        nombre = _nombrar_jugada(plano, estado, jugada)
        estado = jugar(plano, estado, jugada).estado
        pasos.append(
            {
                "verbo": jugada.verbo,
                "id": jugada.id,
                "nombre": nombre,
                "habitacion": estado.habitacion,
            }
        )
    return pasos


def contar_pasos(cuantos: int) -> str:
    return "1 paso" if cuantos == 1 else f"{cuantos} pasos"


def _nombrar_jugada(plano: Plano, estado: Estado, jugada: Jugada) -> str:
    if jugada.verbo == "tirar":
        return f"Tirar {plano.unidades[jugada.id].objeto.nombre}"
    return next(n for n, a in nombradas(plano, estado, estado.habitacion) if a.id == jugada.id)


def _relatar(plano: Plano, efecto: Efecto) -> str:
    match efecto.resultado, efecto.accion:
        case Resultado.MOVIDO, Ir(destino=destino):
            return f"Llegas a {plano.habitacion(destino).nombre}."
        case Resultado.AGARRADO, Agarrar(objeto=objeto):
            return f"Agarras {objeto.nombre}. {objeto.descripcion}".strip()
        case Resultado.TIRADO, Agarrar(objeto=objeto):
            return f"Dejas {objeto.nombre} en el suelo. Seguirá aquí si vuelves."
        case Resultado.HABILITADA, Usar(objeto=objeto, habilita=nueva, texto=texto):
            nombre = nombre_de(plano, nueva)
            usas = texto or f"Usas {objeto.nombre}."
            return f"{usas} Ahora puedes {nombre[0].lower()}{nombre[1:]}."
        case Resultado.GANADO, _:
            return f"¡Escapaste en {contar_pasos(efecto.estado.pasos)}!"
        case _, Usar(objeto=objeto):
            return f"Nada: no llevas {objeto.nombre}."
        case _, Agarrar(objeto=objeto):
            return f"Nada: aquí no hay dónde usar {objeto.nombre}."
    return "Nada: no llevas ese objeto."
