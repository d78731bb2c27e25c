"""The session, the profile, the ranking and the cluster."""

from collections import Counter

from rich.text import Text

from pokebatalla.consola.figuras import lista_breve, monedas, pie_de_pagina
from pokebatalla.consola.piezas import TENUE, aviso, cuenta, exito, frase, marco, tabla
from pokebatalla.consola.pintores import Contexto, Datos, Dibujo, pintor, pintor_de_evento
from pokebatalla.consola.pintores.batalla import situacion_de_batalla
from pokebatalla.consola.pintores.equipos import resumen_de_equipo
from pokebatalla.consola.pintores.salas import sala

SITUACIONES = {
    "libre": "libre",
    "sala": "en una sala",
    "buscando": "buscando rival",
    "espectando": "mirando una batalla",
    "batalla": "en batalla",
}


@pintor("conectar", "reanudar")
def conectar(datos: Datos, contexto: Contexto) -> Dibujo:
    usuario, sobres = (datos["usuario"], "bold"), len(datos["sobres_pendientes"])
    if datos["nueva"]:
        yield exito("Cuenta nueva creada. ¡Hola, ", usuario, "! Sesión iniciada.")
    else:
        yield exito("Sesión iniciada. ¡Hola de nuevo, ", usuario, "!")
    pendientes = cuenta(sobres, "sobre") + (" gratis" if datos["nueva"] else " sin abrir")
    yield Text.assemble(
        "  ",
        monedas(datos["monedas"]),
        f" · Elo {datos['elo']}",
        f" · {pendientes}" if sobres else "",
        (f" · en {datos['nodo']}", TENUE),
    )


@pintor("desconectar")
def desconectar(datos: Datos, contexto: Contexto) -> Dibujo:
    yield exito(f"Sesión de {datos['usuario']} cerrada.")


@pintor("salir")
def salir(datos: Datos, contexto: Contexto) -> Dibujo:
    yield "¡Hasta pronto!"


@pintor("cambiar_clave")
def cambiar_clave(datos: Datos, contexto: Contexto) -> Dibujo:
    yield exito("Clave cambiada. Tus otras sesiones quedaron cerradas.")


@pintor("perfil")
def perfil(datos: Datos, contexto: Contexto) -> Dibujo:
    inventario, sobres = datos["inventario"], datos["sobres_pendientes"]
    filas = tabla("", "")
    filas.columns[0].style = TENUE
    filas.add_row("Elo", Text(str(datos["elo"]), "bold"))
    filas.add_row("Monedas", Text(str(datos["monedas"]), monedas(0)[1]))
    filas.add_row(
        "Batallas",
        f"{cuenta(datos['victorias'], 'victoria')}, {cuenta(datos['derrotas'], 'derrota')}",
    )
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


@pintor("clasificacion")
def clasificacion(datos: Datos, contexto: Contexto) -> Dibujo:
    if not datos["clasificacion"]:
        yield "Aún no hay entrenadores en la clasificación."
        return
    filas = tabla(">puesto", "entrenador", ">Elo", ">victorias", ">derrotas")
    for fila in datos["clasificacion"]:
        propia = fila["usuario"] == contexto.usuario
        filas.add_row(
            str(fila["puesto"]),
            fila["usuario"] + (" (tú)" if propia else ""),
            *(str(fila[dato]) for dato in ("elo", "victorias", "derrotas")),
            style="bold cyan" if propia else None,
        )
    yield filas
    yield from pie_de_pagina(datos, contexto, "clasificacion")


@pintor("estado")
def estado(datos: Datos, contexto: Contexto) -> Dibujo:
    yield Text.assemble(
        (datos["usuario"], "bold"),
        f", {SITUACIONES.get(datos['situacion'], datos['situacion'])} · ",
        monedas(datos["monedas"]),
        f" · {datos['pokemon']} Pokémon · {cuenta(datos['sobres'], 'sobre')}",
    )
    if "propio" in datos:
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


@pintor("nodos")
def nodos(datos: Datos, contexto: Contexto) -> Dibujo:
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


@pintor_de_evento("desplazado", "sin_sesion")
def sesion_perdida(evento: Datos, contexto: Contexto) -> Dibujo:
    yield aviso(evento["mensaje"])


@pintor_de_evento("reconectado")
def reconectado(evento: Datos, contexto: Contexto) -> Dibujo:
    contexto.marcador.averia_nueva()
    if evento["url"] == evento["anterior"]:
        yield aviso("Se cortó la conexión, pero ya estás reconectado.")
    else:
        destino = evento["url"].partition("://")[2]
        yield aviso(f"Tu nodo dejó de responder. Ya estás reconectado, en {destino}.")
