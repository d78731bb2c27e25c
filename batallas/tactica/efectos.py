"""What a move does besides its damage: a function for each of `fichas.EFECTOS`.

Each takes the side that used the move. It returns None if it worked, or else the `causa` of a
`fallo` event.
"""

from collections.abc import Callable

from batallas.tactica.campo import Campo
from batallas.tactica.estado import ETAPA_MAXIMA, Marcas
from batallas.tactica.sucesos import Condicion, Etapa, Proteccion
from entrenadores.fichas import ETAPAS, Efecto

TIPOS_INMUNES = {
    "quemadura": frozenset({"fuego"}),
    "paralisis": frozenset({"electrico"}),
    "veneno": frozenset({"veneno", "acero"}),
    "sueno": frozenset[str](),
}


def _condicion(campo: Campo, lado: int, efecto: Efecto) -> str | None:
    rival = 1 - lado
    pokemon, marca = campo.pokemon[rival], campo.marca(rival)
    if not TIPOS_INMUNES[efecto.cual].isdisjoint(pokemon.tipos):
        return "inmune"
    if marca.condicion:
        return "ya_tiene_condicion"
    if efecto.cual == "sueno" and any(m.condicion == "sueno" for m in campo.marcas[rival]):
        return "otro_duerme"
    campo.marcar(rival, Marcas(efecto.cual, 0, marca.gastados))
    campo.sucesos.append(Condicion(rival, pokemon.especie, efecto.cual))
    return None


def _etapa_propia(campo: Campo, lado: int, efecto: Efecto) -> str | None:
    etapas, cual = list(campo.etapas[lado]), ETAPAS.index(efecto.cual)
    antes = etapas[cual]
    etapa = etapas[cual] = max(-ETAPA_MAXIMA, min(ETAPA_MAXIMA, antes + efecto.cantidad))
    if etapa == antes:
        return "etapa_al_limite"
    campo.etapas[lado] = tuple(etapas)
    campo.sucesos.append(
        Etapa(lado, campo.pokemon[lado].especie, efecto.cual, etapa - antes, etapa)
    )
    return None


def _etapa_rival(campo: Campo, lado: int, efecto: Efecto) -> str | None:
    return _etapa_propia(campo, 1 - lado, efecto)


def _curar(campo: Campo, lado: int, efecto: Efecto) -> str | None:
    return _recuperar(campo, lado, campo.pokemon[lado].salud_maxima, efecto)


def _drenar(campo: Campo, lado: int, efecto: Efecto) -> str | None:
    return _recuperar(campo, lado, campo.golpe, efecto) if campo.golpe else "sin_efecto"


def _recuperar(campo: Campo, lado: int, total: int, efecto: Efecto) -> str | None:
    if campo.vida(lado) == campo.pokemon[lado].salud_maxima:
        return "salud_llena"
    campo.sumar_salud(lado, max(1, total * efecto.cantidad // 100), efecto.clase)
    return None


def _retroceso(campo: Campo, lado: int, efecto: Efecto) -> str | None:
    if not campo.golpe:
        return "sin_efecto"
    campo.sumar_salud(lado, -max(1, campo.golpe * efecto.cantidad // 100), efecto.clase)
    return None


def _proteger(campo: Campo, lado: int, efecto: Efecto) -> str | None:
    campo.protegieron[lado] = True
    if campo.protegieron_antes[lado]:
        return "repetido"
    campo.protegidos[lado] = True
    campo.sucesos.append(Proteccion(lado, campo.pokemon[lado].especie))
    return None


EFECTOS: dict[str, Callable[[Campo, int, Efecto], str | None]] = {
    "condicion": _condicion,
    "etapa_propia": _etapa_propia,
    "etapa_rival": _etapa_rival,
    "curar": _curar,
    "drenar": _drenar,
    "retroceso": _retroceso,
    "proteger": _proteger,
}
