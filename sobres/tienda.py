"""Buying and opening packs. Call these inside `sql.transaccion()`."""

from random import Random, SystemRandom

from entrenadores import catalogo, monedero
from entrenadores.models import Pokemon
from entrenadores.reglas import Ejemplar
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.sobres import PokemonDeSobre, SobreAbierto, SobreComprado, SobrePendiente
from nucleo.nombres import citar, enumerar, identificador, numero, sugerir
from sobres.models import Sobre, TipoDeSobre
from sobres.reglas import sortear

ARCHIVO = "tienda.dat"
TIPO_DE_BIENVENIDA = "basico"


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


def comprar(entrenador_id: int, nombre: str) -> SobreComprado:
    tipos = {tipo.tipo: tipo for tipo in en_venta()}
    tipo = tipos.get(identificador(nombre))
    if tipo is None:
        salida = sugerir(nombre, tipos, "Mira qué hay con: tienda")
        raise ErrorDeJuego("sobre_desconocido", f"La tienda no vende {citar(nombre)}. {salida}")
    sobre = Sobre.objects.create(entrenador_id=entrenador_id, tipo=tipo)
    monedas = monedero.cobrar(
        entrenador_id, tipo.precio, "sobre", str(sobre.pk), f"un sobre {tipo.tipo}"
    )
    return {"id_sobre": sobre.pk, "tipo": tipo.tipo, "precio": tipo.precio, "monedas": monedas}


def abrir(entrenador_id: int, cual: str, azar: Random | None = None) -> SobreAbierto:
    sobre = _elegir(entrenador_id, cual)
    especies = sortear(
        sobre.tipo.receta, catalogo.vigente(), azar or SystemRandom(), distintos=sobre.gratis
    )
    if not especies:
        raise ErrorDeJuego(
            "catalogo_vacio",
            "No hay especies en el catálogo. Avisa a quien administra el servidor.",
        )
    Sobre.objects.filter(pk=sobre.pk).delete()
    propios = Pokemon.objects.filter(entrenador_id=entrenador_id)
    tenidas = set(propios.values_list("especie_id", flat=True))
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
        "sobres_pendientes": pendientes(entrenador_id),
    }


def _elegir(entrenador_id: int, cual: str) -> Sobre:
    """A pack by id, `ultimo`, or the last one of a type."""
    sobres = list(Sobre.objects.filter(entrenador_id=entrenador_id).select_related("tipo"))
    if not sobres:
        raise ErrorDeJuego("sin_sobres", "No tienes sobres sin abrir. Compra uno; mira: tienda")
    id, nombre = numero(cual), identificador(cual)
    for sobre in reversed(sobres):
        if sobre.pk == id or nombre in ("ultimo", sobre.tipo.tipo):
            return sobre
    ultimos = enumerar((f"#{sobre.pk}" for sobre in sobres[-5:]), "o")
    raise ErrorDeJuego(
        "sobre_desconocido",
        f"No tienes un sobre {citar(cual)} sin abrir. Prueba con {ultimos}, o con: ultimo",
    )
