"""Coins, Pokémon, packs and experience: the database holds what the replies and replays imply."""

from collections import Counter
from collections.abc import Iterator

from pokebatalla.caos.auditoria.cotejo import cotejar
from pokebatalla.caos.auditoria.evidencia import Evidencia

_POR_LIBERAR = {"comun": 5, "raro": 15, "epico": 40}
_NIVEL_INICIAL, _NIVEL_MAXIMO = 10, 50


def monedas(evidencia: Evidencia) -> Iterator[str]:
    base = evidencia.base
    sumas, saldos = Counter[str](), {}
    for apunte in base.apuntes:
        usuario = apunte["usuario"]
        sumas[usuario] += apunte["cantidad"]
        saldos[usuario, apunte["motivo"], apunte["referencia"]] = sumas[usuario]
    for cuenta in base.cuentas:
        if cuenta["monedas"] != (suma := sumas[cuenta["usuario"]]):
            yield f"{cuenta['usuario']} tiene {cuenta['monedas']} monedas, y su libro suma {suma}."
    yield from cotejar(
        _causas(evidencia),
        (tuple(apunte.values()) for apunte in base.apuntes),
        "Falta el apunte",
        "Apunte repetido o sin causa",
    )
    for clave, dicho in _saldos_dichos(evidencia):
        if saldos.get(clave, dicho) != dicho:
            yield f"Tras {' '.join(clave)} se dijo un saldo de {dicho}, y era {saldos[clave]}."


def _causas(evidencia: Evidencia) -> Iterator[tuple[str, str, str, int]]:
    exitos = evidencia.testimonios.exitos
    precios = {sobre["tipo"]: sobre["precio"] for sobre in evidencia.base.tienda}
    for r in exitos("conectar"):
        yield r.usuario, "bienvenida", "", 100
    for r in exitos("comprar_sobre"):
        yield r.usuario, "sobre", str(r.datos["id_sobre"]), -precios[r.datos["tipo"]]
    for r in exitos("liberar"):
        pokemon = r.datos["pokemon"]
        yield r.usuario, "liberar", str(pokemon["id"]), _POR_LIBERAR[pokemon["rareza"]]
    for partida in evidencia.partidas.values():
        for usuario in partida.personas:
            if premio := partida.monedas(usuario):
                yield usuario, "batalla", str(partida.id), premio


def _saldos_dichos(evidencia: Evidencia) -> Iterator[tuple[tuple[str, str, str], int]]:
    testimonios = evidencia.testimonios
    for r in testimonios.exitos("comprar_sobre"):
        yield (r.usuario, "sobre", str(r.datos["id_sobre"])), r.datos["monedas"]
    for r in testimonios.exitos("liberar"):
        yield (r.usuario, "liberar", str(r.datos["pokemon"]["id"])), r.datos["monedas"]
    for (batalla, usuario), vistas in testimonios.vistas.items():
        for fin in (vista.fin for vista in vistas if vista.fin):
            yield (usuario, "batalla", str(batalla)), fin["recompensa"]["saldo"]


def duenos(evidencia: Evidencia) -> Iterator[str]:
    """All that a player got, they still have or gave away. That holds in any order."""
    base, exitos = evidencia.base, evidencia.testimonios.exitos
    entradas: list[tuple[str, int, str]] = []
    salidas = [("Pokémon", fila["id"], fila["usuario"]) for fila in base.pokemon]
    salidas += [("sobre", fila["id"], fila["usuario"]) for fila in base.sobres]
    for r in exitos("conectar"):
        entradas += [("sobre", sobre["id"], r.usuario) for sobre in r.datos["sobres_pendientes"]]
    entradas += [("sobre", r.datos["id_sobre"], r.usuario) for r in exitos("comprar_sobre")]
    for r in exitos("abrir_sobre"):
        salidas.append(("sobre", r.datos["id_sobre"], r.usuario))
        entradas += [("Pokémon", pokemon["id"], r.usuario) for pokemon in r.datos["pokemon"]]
    yield from (
        f"{que} #{id} se entregó {veces} veces."
        for (que, id), veces in Counter(entrada[:2] for entrada in entradas).items()
        if veces > 1
    )
    salidas += [("Pokémon", r.datos["pokemon"]["id"], r.usuario) for r in exitos("liberar")]
    tratos = [r.datos for r in exitos("aceptar") if "id_intercambio" in r.datos]
    for trato in tratos:
        for cual, de, para in (("ofrece", "de", "para"), ("pide", "para", "de")):
            salidas.append(("Pokémon", trato[cual]["id"], trato[de]))
            entradas.append(("Pokémon", trato[cual]["id"], trato[para]))
    yield from cotejar(
        entradas, salidas, "Su dueño ya no lo tiene", "Lo tiene sin haberlo recibido"
    )
    yield from cotejar(
        (trato["id_intercambio"] for trato in tratos),
        (fila["id"] for fila in base.intercambios),
        "Intercambio confirmado que no consta",
        "Intercambio que nadie vio aceptar",
    )


def experiencia(evidencia: Evidencia) -> Iterator[str]:
    ganada = Counter[int]()
    for partida in evidencia.partidas.values():
        for lado in range(len(partida.personas)):
            xp = partida.experiencia(lado)
            for puesto in partida.salieron[lado] if xp else ():
                ganada[partida.equipos[lado][puesto].id] += xp
    for pokemon in evidencia.base.pokemon:
        nivel, resto = _NIVEL_INICIAL, ganada[pokemon["id"]]
        while nivel < _NIVEL_MAXIMO and resto >= 50 + 25 * nivel:
            nivel, resto = nivel + 1, resto - 50 - 25 * nivel
        debido = nivel, (resto if nivel < _NIVEL_MAXIMO else 0)
        if debido != (real := (pokemon["nivel"], pokemon["experiencia"])):
            yield f"#{pokemon['id']} tiene nivel y experiencia {real}, y ganó para {debido}."
