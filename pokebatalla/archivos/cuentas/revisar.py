"""Deciding what each record of `trainers.dat` does. It reads the database and writes nothing."""

from typing import Any

from entrenadores.cuentas import del_personal
from nucleo.archivos import Informe, Origen, registros, seccion, validos
from nucleo.archivos.base import instantanea
from pokebatalla.archivos.cuentas import claves, reconocer
from pokebatalla.archivos.cuentas.esquemas import EntrenadorEscrito
from pokebatalla.archivos.cuentas.plan import Cuenta
from pokebatalla.archivos.cuentas.posesiones import Posesiones

SECCIONES = ("entrenadores", "usuarios", "trainers", "users", "cuentas")


def leer(documento: Any, informe: Informe) -> list[Cuenta]:
    crudos = registros(seccion(documento, *SECCIONES, informe=informe), "usuario", informe)
    escritas = validos(EntrenadorEscrito, crudos, "entrenador", "usuario", informe)
    with instantanea():
        cuentas = reconocer.con_novedades(escritas, informe)
        posesiones = Posesiones(informe)
        personal = set(del_personal().values_list("pk", flat=True))
    validas: list[tuple[Cuenta, claves.Cifrado | None]] = []
    for cuenta in informe.recorrer("Comprobando inventarios", cuentas):
        antes = len(informe.problemas)
        posesiones.llenar(cuenta)
        try:
            cifrado = _cifrado(cuenta, cuenta.id in personal, informe)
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


def _cifrado(cuenta: Cuenta, es_personal: bool, informe: Informe) -> claves.Cifrado | None:
    """None if the password stays as it is."""
    clave = cuenta.escrita.clave
    if cuenta.actual is not None:
        if es_personal and informe.origen is Origen.AJENO:
            if (clave, cuenta.escrita.activo) != (cuenta.actual["clave"], cuenta.actual["activo"]):
                informe.aviso(
                    cuenta.donde, "es docente o administra, y conserva su clave y su acceso."
                )
            cuenta.escrita.activo = cuenta.actual["activo"]
            return None
        if cuenta.continua and clave == cuenta.actual["clave"]:
            return None
    if clave is None:
        exportada = (
            "clave" in cuenta.escrita.model_fields_set and cuenta.escrita.revision is not None
        )
        if exportada:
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
