"""Buying and opening packs. Call these inside `sql.transaccion()`."""

from random import Random

from entrenadores import catalogo, monedero, pokedex
from entrenadores.fichas import FichaDeEspecie
from entrenadores.models import Pokemon
from entrenadores.reglas import Ejemplar
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.sobres import (
    PokemonDeSobre,
    SobreAbierto,
    SobreComprado,
    SobrePendiente,
    SobresPendientes,
)
from nucleo.nombres import citar, enumerar, identificador, numero, sugerir
from sobres.models import BienvenidaPreparada, Sobre, TipoDeSobre
from sobres.reglas import sortear

ARCHIVO = "tienda.dat"
TIPO_DE_BIENVENIDA = "basico"
# In the replies that are built on the event loop. `perfil` lists them all.
MAXIMO_DE_LISTADOS = 1000


def regalar_el_primero(entrenador_id: int) -> None:
    # A shop that does not sell this type still has to honour the gift.
    tipo, _ = TipoDeSobre.objects.get_or_create(
        tipo=TIPO_DE_BIENVENIDA, defaults={"en_venta": False}
    )
    Sobre.objects.create(entrenador_id=entrenador_id, tipo=tipo, gratis=True)


def en_venta() -> list[TipoDeSobre]:
    return list(TipoDeSobre.objects.filter(en_venta=True))


def pendientes(entrenador_id: int) -> list[SobrePendiente]:
    sobres = Sobre.objects.filter(entrenador_id=entrenador_id).values_list("id", "tipo__tipo")
    return [{"id": id, "tipo": tipo} for id, tipo in sobres]


def cuantos(entrenador_id: int) -> int:
    consulta = "SELECT count(*) FROM sobres_sobre WHERE entrenador_id = %s"
    return int(sql.valor(consulta, entrenador_id))


def ultimos(entrenador_id: int) -> SobresPendientes:
    """The newest unopened packs, oldest first, and how many there are in all."""
    filas = sql.filas(
        "SELECT s.id, t.tipo FROM sobres_sobre s JOIN sobres_tipodesobre t ON t.id = s.tipo_id"
        " WHERE s.entrenador_id = %s ORDER BY s.id DESC LIMIT %s",
        *(entrenador_id, MAXIMO_DE_LISTADOS),
    )
    caben = len(filas) < MAXIMO_DE_LISTADOS
    return {
        "sobres_pendientes": [{"id": id, "tipo": tipo} for id, tipo in reversed(filas)],
        "sobres_sin_abrir": len(filas) if caben else cuantos(entrenador_id),
    }


def comprar(entrenador_id: int, nombre: str, precio_visto: str | None = None) -> SobreComprado:
    tipos = {tipo.tipo: tipo for tipo in en_venta()}
    tipo = tipos.get(identificador(nombre))
    if tipo is None:
        salida = sugerir(nombre, (t.escrito for t in tipos.values()), "Mira qué hay con: tienda")
        raise ErrorDeJuego("sobre_desconocido", f"La tienda no vende {citar(nombre)}. {salida}")
    monedero.exigir_precio(precio_visto, tipo.precio, f"El sobre {tipo.escrito}")
    sobre = Sobre.objects.create(entrenador_id=entrenador_id, tipo=tipo)
    monedas = monedero.cobrar(
        entrenador_id, tipo.precio, "sobre", str(sobre.pk), f"un sobre {tipo.escrito}"
    )
    return {"id_sobre": sobre.pk, "tipo": tipo.tipo, "precio": tipo.precio, "monedas": monedas}


def abrir(entrenador_id: int, cual: str, azar: Random) -> SobreAbierto:
    sobre = _elegir(entrenador_id, cual)
    especies = _preparadas(sobre) or sortear(
        sobre.tipo.receta, catalogo.vigente(), azar, distintos=sobre.gratis
    )
    if not especies:
        raise ErrorDeJuego(
            "catalogo_vacio",
            "No hay especies en el catálogo. Avisa a quien administra el servidor.",
        )
    Sobre.objects.filter(pk=sobre.pk).delete()
    tenidas = {e.id for e in especies if pokedex.tuvo(entrenador_id, e.id)}
    creados = Pokemon.objects.bulk_create(
        Pokemon(entrenador_id=entrenador_id, especie_id=especie.id) for especie in especies
    )
    salidos: list[PokemonDeSobre] = []
    for especie, creado in zip(especies, creados, strict=True):
        ejemplar = Ejemplar.de(especie, creado.nivel, creado.pk)
        salidos.append({**ejemplar.datos(), "nuevo": especie.id not in tenidas})
        tenidas.add(especie.id)
    return {
        "id_sobre": sobre.pk,
        "tipo": sobre.tipo.tipo,
        "pokemon": salidos,
        **ultimos(entrenador_id),
    }


def _preparadas(sobre: Sobre) -> list[FichaDeEspecie]:
    """The species that were set aside for this welcome pack, if any. They are given once."""
    if not sobre.gratis:
        return []
    preparada = BienvenidaPreparada.objects.filter(pk=sobre.entrenador.username).first()
    if preparada is None:
        return []
    preparada.delete()
    especies = [catalogo.vigente().especies.get(nombre) for nombre in preparada.especies]
    return list(filter(None, especies)) if all(especies) else []


def _elegir(entrenador_id: int, cual: str) -> Sobre:
    """A pack by id, `ultimo`, or the last one of a type."""
    sobres = Sobre.objects.filter(entrenador_id=entrenador_id).select_related("tipo").reverse()
    id, nombre = numero(cual), identificador(cual)
    sobre = None if id is None else sobres.filter(pk=id).first()
    if (
        sobre := sobre
        or (sobres if nombre == "ultimo" else sobres.filter(tipo__tipo=nombre)).first()
    ):
        return sobre
    recientes = [f"#{sobre.pk}" for sobre in sobres[:5]]
    if not recientes:
        raise ErrorDeJuego("sin_sobres", "No tienes sobres sin abrir. Compra uno; mira: tienda")
    raise ErrorDeJuego(
        "sobre_desconocido",
        f"No tienes un sobre {citar(cual)} sin abrir. Prueba con {enumerar(recientes[::-1], 'o')}, "
        "o con: ultimo",
    )
