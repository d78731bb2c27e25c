"""The first load of each file into a database: a new folder, or a rebuild."""

import logging
from contextlib import suppress

from django.core.management import CommandError

from nucleo.archivos import Ilegible, Informe, Origen, buscar, interpretar
from nucleo.archivos.lector import leer_acotado
from nucleo.bd import sql
from nucleo.models import EstadoDeArchivo
from pokebatalla.archivos import disco
from pokebatalla.archivos.espejo import Espejo, recortar
from pokebatalla.carpeta import CATALOGO

registro = logging.getLogger(__name__)


def cargar_los_nuevos(espejos: list[Espejo]) -> None:
    """All of them or none, so a start that is refused or killed leaves every file as it was."""
    cargados = set(EstadoDeArchivo.objects.values_list("nombre", flat=True))
    if not (nuevos := [espejo for espejo in espejos if espejo.nombre not in cargados]):
        return
    if any(not espejo.archivo.de_serie and _tiene_datos(espejo) for espejo in nuevos):
        registro.info("La base de datos es nueva: se reconstruye a partir de los archivos.")
    informes: dict[Espejo, Informe] = {}
    with sql.transaccion(larga=True):
        for espejo in nuevos:
            firma = disco.firma(espejo.ruta)
            informe = informes[espejo] = _cargar(espejo)
            if not informe.aceptado and not _sustituir(espejo):
                raise CommandError(_negativa(espejo, informes))
            EstadoDeArchivo.objects.create(nombre=espejo.nombre)
            espejo.dar_por_leido(firma, informe)
        for espejo, informe in informes.items():
            if informe.problemas:
                espejo.apartar()
    for espejo, informe in informes.items():
        if informe.problemas or not espejo.archivo.de_serie:
            espejo.contar(informe)


def _cargar(espejo: Espejo) -> Informe:
    informe = Informe(Origen.RECONSTRUCCION)
    if not _tiene_datos(espejo):
        _cargar_el_de_serie(espejo, informe)
        return informe
    if espejo.archivo.de_serie and _viene_de_otro_programa(espejo):
        _sustituir(espejo)  # It may not be complete, so it goes on top of the shipped one.
    espejo.cargar(espejo.ruta, informe)
    return informe


def _sustituir(espejo: Espejo) -> bool:
    """The shipped file can stand in for a broken one. Nothing can for the players' data."""
    informe = Informe(Origen.RECONSTRUCCION)
    return _cargar_el_de_serie(espejo, informe) and informe.aceptado


def _cargar_el_de_serie(espejo: Espejo, informe: Informe) -> bool:
    ruta = CATALOGO / espejo.nombre
    if existe := espejo.archivo.de_serie and ruta.exists():
        espejo.cargar(ruta, informe)
    return existe


def _tiene_datos(espejo: Espejo) -> bool:
    """A placeholder such as `[]` holds nothing that could be lost."""
    if not espejo.ruta.exists():
        return False
    return espejo.ruta.stat().st_size > 16 or bool(espejo.ruta.read_bytes().strip(b"[]{} \r\n"))


def _viene_de_otro_programa(espejo: Espejo) -> bool:
    with suppress(Ilegible):
        return buscar(interpretar(leer_acotado(espejo.ruta)), "formato") is None
    return False


def _negativa(culpable: Espejo, informes: dict[Espejo, Informe]) -> str:
    causas = "".join(
        f"\n  {espejo.nombre}: {problema}"
        for espejo, informe in informes.items()
        for problema in recortar(informe.problemas)
    )
    return (
        f"No hay base de datos, y no se puede crear a partir de {culpable.ruta}:{causas}\n"
        "No se ha tocado ningún archivo. Corrígelo y vuelve a empezar, o sácalo de la carpeta y "
        "trae lo que valga con: importar ARCHIVO --omitir-invalidos"
    )
