"""Scratch space for one turn, so that the states before and after stay immutable."""

from batallas.motor.sucesos import Cambio, Debilitado
from batallas.tactica.estado import SIN_ETAPAS, Estado, Marcas
from batallas.tactica.sucesos import Salud, Suceso


class Campo:
    """Each list is indexed by side. `pokemon`, `vida` and `marca` are the active Pokémon's."""

    __slots__ = (
        "activos",
        "equipos",
        "etapas",
        "golpe",
        "hubo_dano",
        "marcas",
        "pokemon",
        "protegidos",
        "protegieron",
        "protegieron_antes",
        "salieron",
        "salud",
        "sucesos",
        "ultimo_en_caer",
    )

    def __init__(self, antes: Estado) -> None:
        self.equipos = equipos = antes.instantanea.equipos
        self.activos = activos = list(antes.activos)
        self.pokemon = [equipos[0][activos[0]], equipos[1][activos[1]]]
        self.salud = [list(antes.salud[0]), list(antes.salud[1])]
        self.marcas = list(antes.marcas)
        self.etapas = list(antes.etapas)
        self.salieron = list(antes.salieron)
        self.protegieron_antes = antes.protegieron
        self.protegieron = [False, False]  # Who has tried this turn.
        self.protegidos = [False, False]  # For whom it worked.
        self.hubo_dano = antes.hubo_dano
        self.golpe = 0  # The health that the move being resolved took from its target.
        self.ultimo_en_caer: int | None = None
        self.sucesos: list[Suceso] = []

    def vida(self, lado: int) -> int:
        return self.salud[lado][self.activos[lado]]

    def marca(self, lado: int) -> Marcas:
        return self.marcas[lado][self.activos[lado]]

    def marcar(self, lado: int, marca: Marcas) -> None:
        marcas, puesto = self.marcas[lado], self.activos[lado]
        self.marcas[lado] = (*marcas[:puesto], marca, *marcas[puesto + 1 :])

    def cambiar(self, lado: int, entrante: int, forzado: bool) -> None:
        entra = self.equipos[lado][entrante]
        salud = self.salud[lado][entrante]
        self.sucesos.append(Cambio.de(lado, self.pokemon[lado], entra, salud, forzado))
        self.activos[lado], self.pokemon[lado], self.etapas[lado] = entrante, entra, SIN_ETAPAS
        self.salieron[lado] |= {entrante}

    def sumar_salud(self, lado: int, cambio: int, causa: str) -> None:
        pokemon, antes = self.pokemon[lado], self.vida(lado)
        queda = max(0, min(pokemon.salud_maxima, antes + cambio))
        self.salud[lado][self.activos[lado]] = queda
        self.sucesos.append(
            Salud(lado, pokemon.especie, causa, queda - antes, queda, pokemon.salud_maxima)
        )
        if not queda:
            self.debilitar(lado)

    def debilitar(self, lado: int) -> None:
        self.sucesos.append(Debilitado(lado, self.pokemon[lado].especie))
        self.marcar(lado, Marcas(None, 0, self.marca(lado).gastados))
        self.etapas[lado] = SIN_ETAPAS
        self.ultimo_en_caer = lado

    def decidido(self) -> bool:
        """Whether a side has nobody left."""
        return self.ultimo_en_caer is not None and not (any(self.salud[0]) and any(self.salud[1]))
