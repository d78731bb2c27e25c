"""Checking what a trainer's record holds. A bad Pokémon, pack or team is left out alone."""

from collections.abc import Iterator
from typing import Any, TypeVar

from entrenadores import catalogo
from entrenadores.reglas import TAMANO_DE_EQUIPO
from nucleo.archivos import Esquema, Informe, Origen
from nucleo.archivos.esquema import mostrar
from nucleo.nombres import citar, como_se_escribio, identificador, sugerir
from pokebatalla.archivos.cuentas.esquemas import (
    EquipoEscrito,
    LogroEscrito,
    MiembroEscrito,
    PokemonEscrito,
    PuntuacionEscrita,
    SobreGuardado,
)
from pokebatalla.archivos.cuentas.plan import Cuenta, Pieza
from sobres.models import TipoDeSobre
from sobres.tienda import TIPO_DE_BIENVENIDA

E = TypeVar("E", bound=Esquema)


class Posesiones:
    def __init__(self, informe: Informe) -> None:
        self._informe = informe
        self._especies = catalogo.vigente().especies
        self._tipos = [*TipoDeSobre.objects.values_list("tipo", flat=True), TIPO_DE_BIENVENIDA]
        self._reconstruye = informe.origen is Origen.RECONSTRUCCION
        self._salidas: dict[str, str] = {}

    def llenar(self, cuenta: Cuenta) -> None:
        escrita = cuenta.escrita
        antes = len(self._informe.problemas)
        self._inventario(cuenta, _pokemon_en_lista(escrita.inventario))
        self._sobres(cuenta, _sobres_en_lista(escrita.sobres_pendientes))
        exportada = escrita.revision is not None and escrita.inventario is not None
        entera = exportada and len(self._informe.problemas) == antes
        if not (cuenta.pokemon or cuenta.sobres or cuenta.continua or entera):
            self._sobres(cuenta, [{"gratis": True}])  # Or there would be nothing to play with.
        antes = len(self._informe.problemas)
        self._equipos(cuenta, _equipos_en_lista(escrita.equipos_guardados))
        self._cargado(cuenta)
        if not cuenta.continua:  # A team is quickly made again, and is not worth an account.
            self._informe.rebajar_a_avisos(antes, "Entra sin ese equipo.")
        self._pokedex(cuenta)
        for _, logro in self._validos(cuenta, LogroEscrito, "logro", escrita.logros):
            cuenta.logros[logro.juego, logro.clave] = logro.datos
        for _, puntos in self._validos(cuenta, PuntuacionEscrita, "variante", escrita.variantes):
            cuenta.variantes[puntos.variante] = puntos

    def _validos(
        self, cuenta: Cuenta, esquema: type[E], que: str, crudos: Any
    ) -> Iterator[tuple[str, E]]:
        if crudos is not None and not isinstance(crudos, list):
            causa = f"debe venir en una lista, entre [ ], no {mostrar(crudos)}."
            self._informe.problema(f"{cuenta.donde}, {que}", causa)
            return
        for puesto, crudo in enumerate(crudos or [], 1):
            donde = f"{cuenta.donde}, {que} n.º {puesto}"
            if valido := esquema.validar(crudo, donde, self._informe):
                yield donde, valido

    def _inventario(self, cuenta: Cuenta, crudos: Any) -> None:
        for donde, escrito in self._validos(cuenta, PokemonEscrito, "Pokémon", crudos):
            especie = escrito.especie
            if especie in self._especies:
                valores = escrito.nivel, escrito.experiencia
                cuenta.pokemon += (
                    Pieza(escrito.id, especie, valores) for _ in range(escrito.cantidad)
                )
                continue
            if especie not in self._salidas:
                si_no = "Añádela antes a pokemon.dat, o quita ese Pokémon."
                self._salidas[especie] = sugerir(especie, self._especies, si_no)
            causa = f"la especie {citar(especie)} es desconocida. {self._salidas[especie]}"
            self._informe.problema(donde, causa)

    def _pokedex(self, cuenta: Cuenta) -> None:
        """It also remembers each species that this record takes from the account."""
        for donde, escrito in self._validos(
            cuenta, PokemonEscrito, "pokedex", cuenta.escrita.pokedex
        ):
            if escrito.especie in self._especies:
                cuenta.pokedex.add(escrito.especie)
            else:
                causa = f"la especie {citar(escrito.especie)} es desconocida, y se omite."
                self._informe.aviso(donde, causa)
        if cuenta.actual and cuenta.continua:
            tenia = {pokemon["especie"] for pokemon in cuenta.actual["inventario"]}
            cuenta.pokedex |= tenia - {pokemon.nombre for pokemon in cuenta.pokemon}

    def _sobres(self, cuenta: Cuenta, crudos: Any) -> None:
        for donde, sobre in self._validos(cuenta, SobreGuardado, "sobre", crudos):
            if sobre.tipo not in self._tipos:
                causa = f"el tipo de sobre {citar(sobre.tipo)} no está en tienda.dat."
                if not self._reconstruye:
                    self._informe.problema(donde, f"{causa} {sugerir(sobre.tipo, self._tipos)}")
                    continue
                self._informe.aviso(donde, f"{causa} Se abrirá con las probabilidades de serie.")
                self._tipos.append(sobre.tipo)
            valores = (sobre.gratis,)
            cuenta.sobres += (Pieza(sobre.id, sobre.tipo, valores) for _ in range(sobre.cantidad))

    def _equipos(self, cuenta: Cuenta, crudos: Any) -> None:
        escritos = {identificador(r): r for r in cuenta.escrita.rotulos_de_equipos}
        for donde, equipo in self._validos(cuenta, EquipoEscrito, "equipo", crudos):
            if not equipo.nombre:
                self._informe.problema(donde, "le falta el nombre.")
                continue
            try:
                if equipo.nombre in cuenta.equipos:
                    raise ValueError("está repetido. Deja uno solo o cambia los nombres.")
                cuenta.equipos[equipo.nombre] = self._miembros(cuenta, equipo)
                cuenta.rotulos_de_equipos[equipo.nombre] = como_se_escribio(
                    equipo.rotulo or escritos.get(equipo.nombre, ""), equipo.nombre, identificador
                )
            except ValueError as error:
                self._informe.problema(f"{cuenta.donde}, equipo {citar(equipo.nombre)}", str(error))

    def _cargado(self, cuenta: Cuenta) -> None:
        crudo, donde = cuenta.escrita.equipo_cargado, f"{cuenta.donde}, equipo_cargado"
        if isinstance(crudo, str) and (nombre := identificador(crudo)) in cuenta.equipos:
            cuenta.cargado = nombre, cuenta.equipos[nombre]
        elif crudo and (equipo := EquipoEscrito.validar(crudo, donde, self._informe)):
            try:
                cuenta.cargado = equipo.nombre, self._miembros(cuenta, equipo)
            except ValueError as error:
                self._informe.problema(donde, str(error))

    def _miembros(self, cuenta: Cuenta, equipo: EquipoEscrito) -> list[Pieza]:
        if (cuantos := len(equipo.pokemon)) != TAMANO_DE_EQUIPO:
            raise ValueError(f"tiene {cuantos} Pokémon, y un equipo lleva {TAMANO_DE_EQUIPO}.")
        por_id = {p.pedido: p for p in reversed(cuenta.pokemon) if p.pedido is not None}
        fijos = [
            por_id.get(miembro.id) if miembro.id is not None else None for miembro in equipo.pokemon
        ]
        elegidos: list[Pieza] = []
        for miembro, fijo in zip(equipo.pokemon, fijos, strict=True):
            if fijo in elegidos:
                raise ValueError(f"lleva dos veces el Pokémon {citar(str(miembro.id))}.")
            elegidos.append(fijo or self._sin_id(cuenta, miembro, [*elegidos, *fijos]))
        return elegidos

    def _sin_id(self, cuenta: Cuenta, miembro: MiembroEscrito, usados: list[Pieza | None]) -> Pieza:
        """A member that no id in the inventory matches: a gap, or a species."""
        if isinstance(miembro.id, int):
            inventario = cuenta.actual["inventario"] if cuenta.actual and cuenta.continua else ()
            tenia = {p["id"]: p["especie"] for p in inventario}
            if not (miembro.falta or miembro.id in tenia):
                causa = f"el Pokémon #{miembro.id} no está en su inventario."
                if cuenta.continua:
                    raise ValueError(causa)
                self._informe.aviso(cuenta.donde, f"{causa} Su equipo queda con un hueco.")
            especie = miembro.especie or tenia.get(miembro.id, "pokemon")
            cuenta.huecos.append(Pieza(miembro.id, especie))
            return cuenta.huecos[-1]
        especie = miembro.especie or identificador(miembro.id or "")
        libres = [p for p in cuenta.pokemon if p.nombre == especie and p not in usados]
        if not libres:
            raise ValueError(f"en su inventario no queda ningún {citar(especie)} para este equipo.")
        return max(libres, key=lambda pokemon: pokemon.valores)


def _pokemon_en_lista(crudo: Any) -> Any:
    """A map goes from an id or a species to a record, or from a species to a count."""
    if not isinstance(crudo, dict):
        return crudo
    return [_con_clave(PokemonEscrito, "especie", clave, valor) for clave, valor in crudo.items()]


def _sobres_en_lista(crudo: Any) -> Any:
    if isinstance(crudo, dict):
        return [_con_clave(SobreGuardado, "tipo", clave, valor) for clave, valor in crudo.items()]
    return crudo if crudo is None or isinstance(crudo, list) else [{"cantidad": crudo}]


def _con_clave(esquema: type[Esquema], campo: str, clave: str, valor: Any) -> Any:
    if not isinstance(valor, dict):
        es_nombre = isinstance(valor, str) and not valor.strip().isdigit()
        return {"id": clave, campo: valor} if es_nombre else {campo: clave, "cantidad": valor}
    dados = set(map(esquema.campo, valor))
    if campo not in dados:
        return {campo: clave, **valor}
    return valor if "id" in dados else {"id": clave, **valor}


def _equipos_en_lista(crudo: Any) -> Any:
    if not isinstance(crudo, dict):
        return crudo
    return [
        {"nombre": nombre, **(valor if isinstance(valor, dict) else {"pokemon": valor})}
        for nombre, valor in crudo.items()
    ]
