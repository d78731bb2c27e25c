"""Which account a record of `trainers.dat` is, and whether it is up to date.

A name or an id proves nothing: every server has an `ana`, and an account number 1.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import orjson

from entrenadores.models import Entrenador, Pokemon
from nucleo.archivos import Informe, Origen
from nucleo.nombres import citar
from pokebatalla.archivos.cuentas import claves, exportar, revisiones
from pokebatalla.archivos.cuentas.esquemas import EntrenadorEscrito
from pokebatalla.archivos.cuentas.plan import Cuenta

ANTICUADO = (
    "se omite, porque su cuenta cambió después de esa revision. Abre de nuevo trainers.dat y "
    "repite el cambio."
)
_SIN_REVISION = (
    "se omite, porque ya existe y el registro no trae revision. Para cambiar su cuenta, edita el "
    "trainers.dat de la carpeta de datos o usa la administración."
)
_DESHECHO = (
    "se omite, porque es de antes de restaurar un respaldo. Para cambiar su cuenta, abre de nuevo "
    "trainers.dat."
)
_HOMONIMO = (
    "se omite, porque aquí ya hay una cuenta con ese nombre, y nada demuestra que sea la misma. "
    "Para tener las dos, cámbiale el usuario en el archivo."
)
_DESAPARECIDO = (
    "se omite, porque su cuenta se borró, cambió de nombre o no está en el respaldo restaurado. "
    "Para traerla de todos modos: importar ARCHIVO"
)
# What the export leaves out when it has these values.
_IMPLICITOS: dict[str, Any] = {
    "activo": True,
    "equipo_cargado": None,
    "pokedex": [],
    "logros": [],
    "variantes": [],
}
_COLECCIONES = (
    *("inventario", "sobres_pendientes", "equipos_guardados"),
    *("pokedex", "logros", "variantes"),
)
_DEL_SERVIDOR = {"id", "identidad", "revision"}


class _Local(NamedTuple):
    id: int
    usuario: str
    identidad: str
    clave: str


def con_novedades(escritas: list[EntrenadorEscrito], informe: Informe) -> list[Cuenta]:
    """The records that are new, or that change a trainer and may do so. Needs a snapshot."""
    return list(_Cotejo(informe).cuentas(escritas))


class _Cotejo:
    def __init__(self, informe: Informe) -> None:
        self._informe, self._es_edicion = informe, informe.origen is Origen.EDICION
        filas = Entrenador.objects.values_list("pk", "username", "identidad", "password")
        self._por_id: dict[Any, _Local] = {fila[0]: _Local(*fila) for fila in filas}
        self._por_nombre = {local.usuario: local for local in self._por_id.values()}
        self._por_identidad = {local.identidad: local for local in self._por_id.values()}
        self._revisiones = revisiones.leer()

    def _omitir(self, escrita: EntrenadorEscrito, causa: str, *, conservar: bool = False) -> None:
        """A record that replacing would have taken."""
        salida = f"Para que ocupe su lugar, tráelo {self._informe.con_reemplazo}"
        self._informe.omitir(donde(escrita), f"{causa} {salida}", conservar)

    def cuentas(self, escritas: list[EntrenadorEscrito]) -> Iterator[Cuenta]:
        propias, ajenas = self._repartir(escritas)
        homonimas: dict[int, EntrenadorEscrito] = {}
        nuevas = []
        for escrita in ajenas:
            local = self._por_nombre.get(escrita.usuario)
            if local is None:
                nuevas.append(escrita)
            elif self._informe.reemplazar and local.id not in propias:
                homonimas[local.id] = escrita
            else:
                causa = _SIN_REVISION if escrita.revision is None else _HOMONIMO
                self._omitir(escrita, causa, conservar=True)
        for id, registro in exportar.registros(sorted(propias | homonimas)):
            actual = _IMPLICITOS | orjson.loads(registro)
            if id in homonimas:
                escrita = homonimas[id]
                identidad = self._reservar(escrita) or actual["identidad"]
                yield Cuenta(
                    escrita, donde(escrita), actual, id=id, identidad=identidad, reemplaza=True
                )
            elif cambio := self._cambio(propias[id], actual):
                yield cambio
        for escrita in nuevas:
            if self._desaparecio(escrita):
                self._informe.omitir(donde(escrita), _DESAPARECIDO, conservar=True)
            else:
                cuenta = Cuenta(escrita, donde(escrita), None)
                cuenta.identidad = self._reservar(escrita) or cuenta.identidad
                yield cuenta

    def _repartir(
        self, escritas: list[EntrenadorEscrito]
    ) -> tuple[dict[int, EntrenadorEscrito], list[EntrenadorEscrito]]:
        """The record of each of our accounts, and the others. A copied record is one of those."""
        grupos: dict[_Local, list[EntrenadorEscrito]] = defaultdict(list)
        propias, ajenas = {}, []
        for escrita in escritas:
            if local := self._suya(escrita):
                grupos[local].append(escrita)
            else:
                ajenas.append(escrita)
        for local, grupo in grupos.items():
            originales = [e for e in grupo if e.usuario == local.usuario or len(grupo) == 1]
            if not originales:
                self._informe.problema(
                    donde(grupo[0]),
                    f"es la misma cuenta que {citar(grupo[1].usuario)}. En el registro que sea una "
                    "copia, borra id, identidad y revision.",
                )
                continue
            propias[local.id] = originales[0]
            sin_origen = {"id": None, "identidad": None}
            ajenas += [e.model_copy(update=sin_origen) for e in grupo if e is not originales[0]]
        return propias, ajenas

    def _suya(self, escrita: EntrenadorEscrito) -> _Local | None:
        if escrita.identidad:
            return self._por_identidad.get(escrita.identidad)
        if escrita.revision is None:
            return None
        # An export from before `identidad`. Each hash has its own random salt, so it can stand in.
        local = self._por_nombre.get(escrita.usuario)
        if local and local.clave == escrita.clave and claves.es_cifrada(local.clave):
            return local
        if (local := self._por_id.get(escrita.id)) is None:
            return None
        al_dia = self._revisiones[local.id].es(escrita.revision)
        if claves.es_cifrada(escrita.clave):
            probada = local.clave == escrita.clave and (
                al_dia or self._es_edicion or _comparten_pokemon(local, escrita)
            )
        else:  # A new password was typed over the hash.
            en_su_sitio = self._es_edicion and local.usuario == escrita.usuario
            probada = al_dia and (en_su_sitio or _comparten_pokemon(local, escrita))
        return local if probada else None

    def _cambio(self, escrita: EntrenadorEscrito, actual: dict[str, Any]) -> Cuenta | None:
        informe, id = self._informe, actual["id"]
        dados = escrita.model_fields_set - _DEL_SERVIDOR
        dados -= {campo for campo in (*_COLECCIONES, "clave") if getattr(escrita, campo) is None}
        dueno = self._por_nombre.get(escrita.usuario)
        if all(getattr(escrita, campo) == actual.get(campo) for campo in dados):
            informe.igual()
        elif not informe.reemplazar and escrita.revision is None:
            self._omitir(escrita, _SIN_REVISION)
        elif not informe.reemplazar and not self._al_dia(id, escrita.revision or 0):
            if self._revisiones[id].se_deshizo(escrita.revision or 0):
                self._omitir(escrita, _DESHECHO, conservar=True)
            else:
                informe.omitir(donde(escrita), ANTICUADO)
        elif dueno and dueno.id != id:
            causa = f"es la cuenta de {actual['usuario']}, y ese otro nombre ya tiene dueño."
            informe.problema(donde(escrita), f"{causa} Elige uno libre.")
        else:
            suyos = dados | {"identidad", "revision"}
            omitidos = {campo: valor for campo, valor in actual.items() if campo not in suyos}
            completa = escrita.model_copy(update=omitidos)
            return Cuenta(completa, donde(escrita), actual, id=id, identidad=actual["identidad"])
        return None

    def _al_dia(self, id: int, revision: int) -> bool:
        """After a restore, `importar` may bring back later progress. An open window may not."""
        nuestra = self._revisiones[id]
        if self._es_edicion:
            return nuestra.es(revision) or revision > nuestra.numero
        return revision >= nuestra.de_su_contenido

    def _desaparecio(self, escrita: EntrenadorEscrito) -> bool:
        """A stale window must not bring back an account that is gone."""
        if not self._es_edicion or escrita.revision is None or not isinstance(escrita.id, int):
            return False
        de_otro = escrita.identidad and escrita.id in self._por_id
        ultima = 0 if de_otro else self._revisiones[escrita.id].numero
        return escrita.revision < max(ultima, self._revisiones[0].salto_hasta or 0)

    def _reservar(self, escrita: EntrenadorEscrito) -> str | None:
        """Its identity, unless an earlier record has taken it."""
        if not escrita.identidad or escrita.identidad in self._por_identidad:
            return None
        self._por_identidad[escrita.identidad] = _Local(0, escrita.usuario, escrita.identidad, "")
        return escrita.identidad


def donde(escrita: EntrenadorEscrito) -> str:
    return f"entrenador {citar(escrita.usuario)}"


def _comparten_pokemon(local: _Local, escrita: EntrenadorEscrito) -> bool:
    suyos = list(Pokemon.objects.filter(entrenador=local.id).values_list("pk", "especie__nombre"))
    return isinstance(escrita.inventario, list) and any(
        isinstance(pokemon, dict) and (pokemon.get("id"), pokemon.get("especie")) in suyos
        for pokemon in escrita.inventario
    )
