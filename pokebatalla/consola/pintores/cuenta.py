"""The session, the profile, the ranking and the cluster."""

from collections import Counter

from rich.text import Text

from nucleo.mensajes.cuenta import (
    CAMBIAR_CLAVE,
    CLASIFICACION,
    CONECTAR,
    DESCONECTAR,
    PERFIL,
    REANUDAR,
    SALIR,
    Bienvenida,
    Clasificacion,
    ClaveCambiada,
    Despedida,
    EventoDesplazado,
    EventoReconectado,
    EventoSinSesion,
    Perfil,
    Practicas,
    SesionPerdida,
)
from nucleo.mensajes.firma import Vacio
from nucleo.mensajes.general import (
    ESTADO,
    NODOS,
    NOVEDADES,
    ROTULOS,
    EventoNovedad,
    Nodos,
    Rotulos,
    SituacionEnBatalla,
    SituacionSinBatalla,
)
from pokebatalla.consola.figuras import lista_breve, monedas, pie_de_pagina
from pokebatalla.consola.piezas import TENUE, aviso, cuenta, exito, frase, marco, tabla
from pokebatalla.consola.pintores import Contexto, Dibujo, pintor, pintor_de_evento
from pokebatalla.consola.pintores.batalla import situacion_de_batalla
from pokebatalla.consola.pintores.equipos import resumen_de_equipo
from pokebatalla.consola.pintores.salas import sala
from pokebatalla.consola.tablero import equipos

SITUACIONES = {
    "libre": "libre",
    "sala": "en una sala",
    "buscando": "buscando rival",
    "espectando": "mirando una batalla",
    "batalla": "en batalla",
}


@pintor(CONECTAR, REANUDAR)
def conectar(datos: Bienvenida, contexto: Contexto) -> Dibujo:
    usuario, sobres = (datos["usuario"], "bold"), datos["sobres_sin_abrir"]
    if datos["nueva"]:
        yield exito("Cuenta nueva creada. ¡Hola, ", usuario, "! Sesión iniciada.")
    else:
        yield exito("Sesión iniciada. ¡Hola de nuevo, ", usuario, "!")
    pendientes = cuenta(sobres, "sobre") + (" gratis" if datos["nueva"] else " sin abrir")
    yield Text.assemble(
        "  ",
        monedas(datos["monedas"]),
        f" · Elo {datos['elo']} en clasica",
        f" · {pendientes}" if sobres else "",
        (f" · en {datos['nodo']}", TENUE),
    )


@pintor(DESCONECTAR)
def desconectar(datos: Despedida, contexto: Contexto) -> Dibujo:
    yield exito(f"Sesión de {datos['usuario']} cerrada.")


@pintor(SALIR)
def salir(datos: Vacio, contexto: Contexto) -> Dibujo:
    yield "¡Hasta pronto!"


@pintor(CAMBIAR_CLAVE)
def cambiar_clave(datos: ClaveCambiada, contexto: Contexto) -> Dibujo:
    yield exito("Clave cambiada. Tus otras sesiones quedaron cerradas.")


def _resultados(datos: Practicas) -> str:
    return f"{cuenta(datos['victorias'], 'victoria')}, {cuenta(datos['derrotas'], 'derrota')}"


@pintor(PERFIL)
def perfil(datos: Perfil, contexto: Contexto) -> Dibujo:
    inventario, sobres = datos["inventario"], datos["sobres_pendientes"]
    filas = tabla("", "")
    filas.columns[0].style = TENUE
    filas.add_row(
        "Elo en clasica", Text.assemble((str(datos["elo"]), "bold"), f" · {_resultados(datos)}")
    )
    for puntos in datos["variantes"]:
        elo = Text.assemble((str(puntos["elo"]), "bold"), f" · {_resultados(puntos)}")
        filas.add_row(f"Elo en {puntos['variante']}", elo)
    filas.add_row("Monedas", Text(str(datos["monedas"]), monedas(0)[1]))
    if any(datos["practicas"].values()):
        filas.add_row("Prácticas", _resultados(datos["practicas"]))
    if len(sobres) <= 4:
        pendientes = [f"#{sobre['id']} {sobre['tipo']}" for sobre in sobres]
    else:
        pendientes = [f"{n} × {tipo}" for tipo, n in Counter(s["tipo"] for s in sobres).items()]
    filas.add_row("Sobres", ", ".join(pendientes) or "ninguno sin abrir")
    filas.add_row(
        "Inventario",
        f"{inventario['total']} Pokémon de {cuenta(inventario['especies'], 'especie')}",
    )
    if inventario["mejores"]:
        filas.add_row("Mejores", lista_breve(inventario["mejores"]))
    yield marco(f"Perfil de {datos['usuario']}", filas)


@pintor(CLASIFICACION)
def clasificacion(datos: Clasificacion, contexto: Contexto) -> Dibujo:
    if not datos["clasificacion"]:
        yield "Aún no hay entrenadores en la clasificación."
        return
    filas = tabla(
        ">puesto", "entrenador", f">Elo en {datos['variante']}", ">victorias", ">derrotas"
    )
    for fila in datos["clasificacion"]:
        propia = fila["usuario"] == contexto.usuario
        filas.add_row(
            str(fila["puesto"]),
            fila["usuario"] + (" (tú)" if propia else ""),
            *map(str, (fila["elo"], fila["victorias"], fila["derrotas"])),
            style="bold cyan" if propia else None,
        )
    yield filas
    yield from pie_de_pagina(datos, contexto, "clasificacion")


@pintor(ESTADO)
def estado(datos: SituacionSinBatalla | SituacionEnBatalla, contexto: Contexto) -> Dibujo:
    yield Text.assemble(
        (datos["usuario"], "bold"),
        f", {SITUACIONES.get(datos['situacion'], datos['situacion'])} · ",
        monedas(datos["monedas"]),
        f" · {datos['pokemon']} Pokémon · {cuenta(datos['sobres'], 'sobre')}",
    )
    if "propio" in datos:
        yield from equipos(datos)
        yield from situacion_de_batalla(datos, contexto)
    elif datos["equipo"]:
        yield Text("Equipo cargado: ") + resumen_de_equipo(datos["equipo"])
    else:
        yield "No tienes un equipo cargado."
    if datos["sala"]:
        yield sala(datos["sala"], contexto)
    for retador in datos["retos"]:
        yield frase(f"{retador} te reta: `aceptar {retador}` o `rechazar {retador}`")
    if datos["intercambios"]:
        ofertas = cuenta(datos["intercambios"], "oferta")
        yield frase(f"Tienes {ofertas} por responder: `intercambios`")


@pintor(NODOS)
def nodos(datos: Nodos, contexto: Contexto) -> Dibujo:
    filas = tabla("nodo", "dirección", ">jugadores", ">batallas", "ids")
    for nodo in datos["nodos"]:
        ids = nodo["ids_batalla"]
        filas.add_row(
            nodo["nombre"] + (" (el tuyo)" if nodo["nombre"] == datos["conectado_a"] else ""),
            nodo["url"],
            str(nodo["jugadores"]),
            str(nodo["batallas"]),
            ", ".join(map(str, ids[:6])) + (", …" if len(ids) > 6 else ""),
        )
    yield filas


@pintor(ROTULOS)
def rotulos(datos: Rotulos, contexto: Contexto) -> Dibujo:
    filas = tabla("se guarda", "se escribe")
    for mapa in (datos["usuarios"], datos["equipos"], datos["especies"], datos["movimientos"]):
        for guardado, escrito in mapa.items():
            filas.add_row(guardado, escrito)
    yield filas if filas.row_count else "Todos esos nombres se escriben tal como se guardan."


@pintor(NOVEDADES)
def novedades(datos: Vacio, contexto: Contexto) -> Dibujo:
    yield exito("La consola se pondrá al día sola cuando cambie algo.")


@pintor_de_evento(EventoNovedad)
def novedad(evento: EventoNovedad, contexto: Contexto) -> Dibujo:
    """The prompt shows what changed."""
    yield from ()


@pintor_de_evento(EventoDesplazado, EventoSinSesion)
def sesion_perdida(evento: SesionPerdida, contexto: Contexto) -> Dibujo:
    yield aviso(evento["mensaje"])


@pintor_de_evento(EventoReconectado)
def reconectado(evento: EventoReconectado, contexto: Contexto) -> Dibujo:
    contexto.marcador.averia_nueva()
    if evento["url"] == evento["anterior"]:
        yield aviso("Se cortó la conexión, pero ya estás reconectado.")
    else:
        destino = evento["url"].partition("://")[2]
        yield aviso(f"Tu nodo dejó de responder. Ya estás reconectado, en {destino}.")
