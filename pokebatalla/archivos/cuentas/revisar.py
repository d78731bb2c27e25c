"""Deciding what each record of `trainers.dat` does. It reads the database and writes nothing."""

from collections.abc import Iterator
from typing import Any

import orjson

from entrenadores.models import Entrenador
from nucleo.archivos import Informe, Origen, registros, seccion, validos
from nucleo.archivos.base import instantanea
from nucleo.models import Revision
from nucleo.nombres import citar
from pokebatalla.archivos.cuentas import claves, exportar
from pokebatalla.archivos.cuentas.esquemas import EntrenadorEscrito
from pokebatalla.archivos.cuentas.plan import Cuenta
from pokebatalla.archivos.cuentas.posesiones import Posesiones

SECCIONES = ("entrenadores", "usuarios", "trainers", "users", "cuentas")
ANTICUADO = (
    "se omite, porque su cuenta cambió después de esa revision. Abre de nuevo trainers.dat y "
    "repite el cambio."
)
_SIN_REVISION = (
    "se omite, porque ya existe y el registro no trae revision. Para cambiar su cuenta, edita el "
    "trainers.dat de la carpeta de datos o usa la administración."
)
# What the export leaves out when it has these values.
_IMPLICITOS: dict[str, Any] = {"activo": True, "equipo_cargado": None, "logros": []}
_COLECCIONES = ("inventario", "sobres_pendientes", "equipos_guardados", "logros")


def leer(documento: Any, informe: Informe) -> list[Cuenta]:
    crudos = registros(seccion(documento, *SECCIONES, informe=informe), "usuario", informe)
    escritas = validos(EntrenadorEscrito, crudos, "entrenador", "usuario", informe)
    with instantanea():
        cuentas = list(_con_novedades(escritas, informe))
        posesiones = Posesiones(informe)
        personal = set(Entrenador.objects.filter(is_staff=True).values_list("username", flat=True))
    validas: list[tuple[Cuenta, claves.Cifrado | None]] = []
    for cuenta in informe.recorrer("Comprobando inventarios", cuentas):
        antes = len(informe.problemas)
        posesiones.llenar(cuenta)
        try:
            cifrado = _cifrado(cuenta, cuenta.escrita.usuario in personal, informe)
        except ValueError as error:
            informe.problema(cuenta.donde, f"clave: {error}")
            continue
        # Leaving out part of an account that exists would delete that part.
        if cuenta.actual is None or len(informe.problemas) == antes:
            validas.append((cuenta, cifrado))
    if not informe.se_guarda:
        validas = [(cuenta, cifrado and claves.sin_clave) for cuenta, cifrado in validas]
    for cuenta, cifrado in informe.recorrer("Cifrando claves", validas):
        cuenta.cifrada = cifrado() if cifrado else ""
    return [cuenta for cuenta, _ in validas]


def revisiones() -> dict[int, int]:
    """By trainer id. A deleted trainer's is still there."""
    return dict(Revision.objects.filter(archivo=exportar.ARCHIVO).values_list("clave", "numero"))


def _con_novedades(escritas: list[EntrenadorEscrito], informe: Informe) -> Iterator[Cuenta]:
    """The records that are new, or that change a trainer and are not stale."""
    ids = dict(Entrenador.objects.values_list("username", "pk"))
    existentes = {ids[e.usuario]: e for e in escritas if e.usuario in ids}
    es_edicion = informe.origen is Origen.EDICION
    for id, registro in exportar.registros(sorted(existentes)):
        escrita, actual = existentes[id], _IMPLICITOS | orjson.loads(registro)
        dados = escrita.model_fields_set - {"id", "revision"}
        if escrita.revision is None:
            informe.aviso(_donde(escrita), _SIN_REVISION)
        elif all(getattr(escrita, campo) == actual[campo] for campo in dados):
            informe.igual()
        elif escrita.revision < actual["revision"] or (es_edicion and escrita.id not in (None, id)):
            informe.aviso(_donde(escrita), ANTICUADO)
        else:
            omitidos = {c: v for c, v in actual.items() if c not in dados and c != "revision"}
            nulos = {c: actual[c] for c in _COLECCIONES if getattr(escrita, c) is None}
            yield Cuenta(
                escrita.model_copy(update=omitidos | nulos), _donde(escrita), actual, id=id
            )
    # A stale window must not bring back a trainer who was since deleted or renamed.
    ausentes = {id: n for id, n in revisiones().items() if es_edicion and id not in existentes}
    for escrita in (e for e in escritas if e.usuario not in ids):
        ultima = ausentes.get(escrita.id, 0) if isinstance(escrita.id, int) else 0
        if escrita.revision is not None and escrita.revision < ultima:
            informe.aviso(_donde(escrita), ANTICUADO)
        else:
            yield Cuenta(escrita, _donde(escrita), None)


def _donde(escrita: EntrenadorEscrito) -> str:
    return f"entrenador {citar(escrita.usuario)}"


def _cifrado(cuenta: Cuenta, es_personal: bool, informe: Informe) -> claves.Cifrado | None:
    """None if the password stays as it is."""
    clave = cuenta.escrita.clave
    if cuenta.actual is not None:
        if es_personal and informe.origen is Origen.AJENO:
            if (clave, cuenta.escrita.activo) != (cuenta.actual["clave"], cuenta.actual["activo"]):
                informe.aviso(
                    cuenta.donde, "administra el servidor, y conserva su clave y su acceso."
                )
            cuenta.escrita.activo = cuenta.actual["activo"]
            return None
        if clave == cuenta.actual["clave"]:
            return None
    if clave is None:
        exportada = (
            "clave" in cuenta.escrita.model_fields_set and cuenta.escrita.revision is not None
        )
        if cuenta.actual is None and exportada:
            return claves.sin_clave
        raise ValueError("falta. Escríbela tal cual; el servidor la cifra.")
    cifrado = claves.cifrado_de(clave)
    if cifrado is claves.sin_clave:
        informe.aviso(
            cuenta.donde,
            "su clave viene cifrada de un modo que este servidor no conoce. No podrá entrar hasta "
            "que le pongas otra en la administración.",
        )
    return cifrado
