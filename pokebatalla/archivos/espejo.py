"""One file kept in step with the database. Whoever calls this holds the folder's lock."""

import codecs
import json
import logging
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import IO, Any

from django.utils import timezone

from nucleo.archivos import Archivo, Informe, Origen, importar, interpretar, velo
from nucleo.archivos.base import instantanea, lotes
from nucleo.archivos.importacion import anotando
from nucleo.archivos.informe import agrupar
from nucleo.archivos.lector import leer_acotado
from nucleo.bd import sql
from nucleo.bd.cambios import ENTERO, marcar
from nucleo.models import EstadoDeArchivo
from pokebatalla.archivos import copias, disco, sentencias, versiones
from pokebatalla.archivos.cuentas import exportar as cuentas
from pokebatalla.archivos.fusion import fusionar

registro = logging.getLogger(__name__)
MAXIMO_DE_NOTAS = 30
_UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}

# The stamp of each change that is waiting, by the record that changed.
Pendientes = dict[int, int]


class Espejo:
    """A small file, which is written whole."""

    def __init__(self, archivo: Archivo[Any], carpeta: Path) -> None:
        self.archivo, self.nombre = archivo, archivo.nombre
        self.ruta = carpeta / archivo.nombre
        self.rechazado = carpeta / f"{archivo.nombre}.rechazado"
        self.anterior = carpeta / f"{archivo.nombre}.anterior"
        self.escrita = ""  # The signature after this process's last export.

    @property
    def permisos(self) -> int:
        return disco.PRIVADO if self.archivo.privado else disco.PUBLICO

    def estado(self) -> EstadoDeArchivo:
        return EstadoDeArchivo.objects.get(pk=self.nombre)

    def anotar(self, **campos: Any) -> None:
        fila = EstadoDeArchivo.objects.filter(pk=self.nombre)
        sql.escribir(partial(fila.update, **campos), de=[self.nombre])

    def editado(self) -> bool:
        estado = self.estado()
        return disco.firma(self.ruta) not in ("", estado.firma, estado.firma_prevista)

    def cargar(self, ruta: Path, informe: Informe) -> None:
        """Import a whole file into a database that has never seen it."""
        with anotando(informe):
            importar(self.archivo, interpretar(leer_acotado(ruta)), informe)

    def leer_edicion(self, puede_rechazar: bool = True) -> Informe | None:
        """Import a hand edit, or set it aside. None if it has to be looked at again later."""
        firma = disco.firma(self.ruta)
        informe = Informe(Origen.EDICION, archivo=self.nombre)
        with anotando(informe):
            documento = self._fusionado(interpretar(leer_acotado(self.ruta)), informe)
            if disco.firma(self.ruta) != firma:
                return None
            importar(self.archivo, documento, informe, lambda: self._aceptar(firma, informe))
        if not informe.aceptado:
            if not puede_rechazar or disco.firma(self.ruta) != firma:
                return None
            self.apartar()
            self.dar_por_leido(firma, informe)
        self.contar(informe)
        return informe

    def _aceptar(self, firma: str, informe: Informe) -> None:
        if informe.conservar:
            self.apartar()
            informe.aviso("", f"Lo que guardaste queda en {self.rechazado.name}.")
        self.dar_por_leido(firma, informe)

    def apartar(self) -> None:
        """Keep a copy, for the export that follows replaces the file."""
        with disco.borrador(self.rechazado, self.permisos) as copia, self.ruta.open("rb") as suyo:
            shutil.copyfileobj(suyo, copia.archivo)
            copia.publicar()

    def dar_por_leido(self, firma: str, informe: Informe) -> None:
        with sql.transaccion():
            self.anotar(
                firma=firma,
                firma_prevista="",
                contenido="",
                problemas=recortar(informe.problemas),
                avisos=recortar(informe.avisos),
                fecha=timezone.now(),
            )
            marcar(self.nombre)

    def contar(self, informe: Informe) -> None:
        """Tell the server's log."""
        if informe.problemas:
            registro.warning("%s: %s. Queda en %s", self.nombre, informe.resumen, self.rechazado)
        elif informe.altas or informe.cambios:
            registro.info("%s: importado (%s).", self.nombre, informe.resumen)
        for nota in recortar(informe.problemas) + recortar(informe.avisos):
            registro.warning("%s: %s", self.nombre, nota)

    def exportar(self) -> None:
        """Do nothing if the file holds an edit that has not been read."""
        estado, firma = self.estado(), disco.firma(self.ruta)
        if firma not in ("", estado.firma, estado.firma_prevista):
            return
        with instantanea():
            pendientes, contenido = self.pendientes(), self.archivo.exportar()
        en_disco = self.ruta.read_bytes() if firma else b""
        recuerdo = contenido if self.archivo.de_serie else velo.velar(contenido)
        anterior = estado.contenido.encode()
        sellado = versiones.sellar(self.nombre, contenido, recuerdo, en_disco, anterior)
        if en_disco != sellado:
            firma = self._reemplazar(firma, lambda destino: destino.write(sellado))
        if self.archivo.privado:
            self._depurar_las_copias()
        if firma:
            self.dar_por_exportado(pendientes, firma=firma, contenido=recuerdo.decode())

    def _depurar_las_copias(self) -> None:
        for ruta in filter(Path.exists, (self.rechazado, self.anterior, *copias.de(self.nombre))):
            crudo = ruta.read_bytes()
            # Latin-1 gives every byte back as it was, whatever encoding an editor chose.
            codigo = _UTF_16.get(crudo[:2], "latin-1")
            texto = crudo.decode(codigo, "replace")
            if (depurado := self.archivo.depurar(texto)) != texto:
                with disco.borrador(ruta, self.permisos) as copia:
                    copia.archivo.write(depurado.encode(codigo))
                    copia.publicar()

    def pendientes(self) -> Pendientes:
        return sentencias.pendientes(self.nombre)

    def dar_por_exportado(self, pendientes: Pendientes, firma: str, **campos: Any) -> None:
        """A record that changed again meanwhile has another stamp, and stays pending."""

        def anotar() -> None:
            self.anotar(firma=firma, firma_prevista="", **campos)
            for sellos in lotes(list(pendientes.values()), 10_000):
                sentencias.dar_por_exportados(self.nombre, sellos)

        sql.escribir(anotar, de=[self.nombre])
        self.escrita = firma

    def _reemplazar(self, firma: str, redactar: Callable[[IO[bytes]], object]) -> str:
        """The new file's signature, or nothing if an edit got there first."""
        with disco.borrador(self.ruta, self.permisos) as nuevo:
            redactar(nuevo.archivo)
            prevista = nuevo.cerrar()
            self.anotar(firma=firma, firma_prevista=prevista)
            return prevista if nuevo.publicar(firma) else ""

    def _fusionado(self, documento: Any, informe: Informe) -> Any:
        with instantanea():
            base = versiones.origen_de(self.nombre, documento) or self.estado().contenido
            editado = versiones.sin_version(documento)
            if not base:
                return editado
            abierto, actual = json.loads(base), json.loads(self.archivo.exportar())
        if not self.archivo.de_serie:
            abierto = velo.desvelar(abierto, editado, actual)
        fusionado = fusionar(abierto, editado, actual)
        if editado not in (abierto, fusionado):
            informe.aviso(
                "",
                "Había cambiado desde que lo abriste, así que solo entra lo que editaste desde "
                "entonces. Ábrelo de nuevo antes de seguir.",
            )
        return fusionado


class EspejoDeCuentas(Espejo):
    """`trainers.dat`. Its revisions do the merging, and only changed records are serialised."""

    _indice: tuple[str, cuentas.Indice] = ("", {})  # With the signature of the file it describes.

    def _fusionado(self, documento: Any, informe: Informe) -> Any:
        return documento

    def exportar(self) -> None:
        estado, firma = self.estado(), disco.firma(self.ruta)
        if firma not in ("", estado.firma, estado.firma_prevista):
            return
        pendientes: Pendientes = {}
        indice: cuentas.Indice = {}

        def redactar(destino: IO[bytes]) -> None:
            with instantanea():
                pendientes.update(self.pendientes())
                # Record 0 stands for a change that may reach any record, such as a species' name.
                if not firma or not pendientes or pendientes.keys() & {0, ENTERO}:
                    indice.update(cuentas.escribir(destino))
                    return
                with disco.abrir(self.ruta, "rb", self.permisos) as viejo:
                    suyo = self._indice[1] if firma == self._indice[0] else cuentas.indexar(viejo)
                    anterior = cuentas.Anterior(viejo, suyo, pendientes) if suyo else None
                    indice.update(cuentas.escribir(destino, anterior))

        if nueva := self._reemplazar(firma, redactar):
            self._indice = nueva, indice
            self.dar_por_exportado(pendientes, firma=nueva)


def recortar(notas: list[str]) -> list[str]:
    notas = agrupar(notas)
    sobran = len(notas) - MAXIMO_DE_NOTAS
    return notas if sobran <= 0 else [*notas[:MAXIMO_DE_NOTAS], f"…y {sobran} más."]
