"""Stored names are ASCII, to be typed anywhere. Pages spell them properly."""

from batallas.web import escritos

_ENTEROS = {
    "nidoran_f": "Nidoran♀",
    "nidoran_m": "Nidoran♂",
    "mr_mime": "Mr. Mime",
    "farfetchd": "Farfetch’d",
}
_PALABRAS = {
    "acida": "ácida",
    "basico": "básico",
    "calcinacion": "calcinación",
    "canon": "cañón",
    "carantona": "carantoña",
    "clasica": "clásica",
    "comun": "común",
    "confusion": "confusión",
    "cosmica": "cósmica",
    "demolicion": "demolición",
    "deteccion": "detección",
    "dificil": "difícil",
    "dragon": "dragón",
    "electrico": "eléctrico",
    "epico": "épico",
    "facil": "fácil",
    "ferrea": "férrea",
    "fria": "fría",
    "grunido": "gruñido",
    "ignea": "ígnea",
    "igneo": "ígneo",
    "latigo": "látigo",
    "magica": "mágica",
    "magico": "mágico",
    "meditacion": "meditación",
    "megapuno": "megapuño",
    "pajaro": "pájaro",
    "pisoton": "pisotón",
    "proteccion": "protección",
    "psiquico": "psíquico",
    "puno": "puño",
    "aereo": "aéreo",
    "dinamico": "dinámico",
    "puntapie": "puntapié",
    "rafaga": "ráfaga",
    "rapido": "rápido",
    "recuperacion": "recuperación",
    "rendicion": "rendición",
    "senal": "señal",
    "sintesis": "síntesis",
    "somnifero": "somnífero",
    "sumision": "sumisión",
    "tactica": "táctica",
    "toxica": "tóxica",
    "toxico": "tóxico",
    "ultrapuno": "ultrapuño",
    "umbrio": "umbrío",
    "vacio": "vacío",
    "vozarron": "vozarrón",
    "x": "X",
}
_BOT = "bot:"


def rotulo(nombre: str) -> str:
    """A species, move, type or rarity: `latigo_cepa` gives `Látigo cepa`."""
    texto = escritos.del_catalogo(nombre) or _ENTEROS.get(nombre)
    texto = texto or " ".join(_PALABRAS.get(p, p) for p in nombre.split("_"))
    return texto[:1].upper() + texto[1:]


def rotulo_de_jugador(usuario: str) -> str:
    """A trainer's name as it was typed; `bot:facil` gives `Bot fácil`."""
    if usuario.startswith(_BOT):
        return rotulo(usuario.replace(":", "_"))
    return escritos.de_usuario(usuario)
