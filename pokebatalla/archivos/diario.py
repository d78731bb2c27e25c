"""A log kept in step with the database. It only grows, and only its end is ever read."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import IO, Any

from nucleo.archivos import Esquema, Ilegible, Informe, Origen
from nucleo.archivos.diario import ArchivoDeLineas
from nucleo.archivos.lector import interpretar_texto
from nucleo.bd import sql
from nucleo.bd.cambios import ENTERO
from nucleo.models import EstadoDeArchivo
from nucleo.texto import lineas_de
from pokebatalla.archivos import disco
from pokebatalla.archivos.espejo import Espejo, Pendientes

_LOTE = 2000
_LINEA_ROTA = (
    "está cortada o no es JSON. Va un registro en cada línea; si el archivo tiene otra forma: "
    "importar {}.rechazado"
)
_POR_REESCRIBIR = -1  # In place of the size.


class EspejoDelDiario(Espejo):
    archivo: ArchivoDeLineas[Any]

    def editado(self) -> bool:
        return super().editado() and self._resto(self.estado()) is None

    def cargar(self, ruta: Path, informe: Informe) -> None:
        """A damaged line costs that line alone: the log is history, and nobody retypes it."""
        informe.archivo, informe.omitir_invalidos = self.nombre, True
        leidas = _leer(ruta, self.archivo, informe)
        with sql.transaccion(larga=True):
            restaurador = self.archivo.restaurador(informe)
            while lote := list(islice(leidas, _LOTE)):
                restaurador.guardar(lote)
            restaurador.terminar()

    def leer_edicion(self, puede_rechazar: bool = True) -> Informe | None:
        """Records that the database lacks are added. The export then writes the log afresh."""
        if not puede_rechazar:
            return None
        firma, informe = disco.firma(self.ruta), Informe(Origen.EDICION)
        self.cargar(self.ruta, informe)
        if informe.problemas or informe.conservar:
            self.apartar()
        self.dar_por_leido(firma, informe)
        self.contar(informe)
        return informe

    def dar_por_leido(self, firma: str, informe: Informe) -> None:
        with sql.transaccion():
            super().dar_por_leido(firma, informe)
            self.anotar(tamano=_POR_REESCRIBIR)

    def exportar(self) -> None:
        # Read first: a row that is committed from here on leaves the file pending.
        pendientes, estado = self.pendientes(), self.estado()
        firma = disco.firma(self.ruta)
        se_alarga = firma and ENTERO not in pendientes
        if (resto := self._resto(estado) if se_alarga else None) is None:
            if not self.editado():
                self._reescribir(firma, estado, pendientes)
            return
        while True:
            falta, lote, ultimo = resto
            self._anadir(falta)
            _avanzar(estado, lote, ultimo)
            # One batch at a time goes on record, which bounds what a crash can leave unrecorded.
            completo = lote.count(b"\n") < _LOTE
            self._apuntar(estado, disco.firma(self.ruta), pendientes if completo else {})
            if completo or (resto := self._resto(estado)) is None:
                return

    def _resto(self, estado: EstadoDeArchivo) -> tuple[bytes, bytes, int] | None:
        """What the file lacks of the next batch, that batch, and its last id.

        Bytes written just before a crash are not repeated, so a torn line gets completed. None if
        the file does not end as we left it.
        """
        if estado.tamano == _POR_REESCRIBIR:
            return None
        lote, ultimo = self.archivo.lineas(estado.ultimo, _LOTE)
        ultima = estado.contenido.encode()
        with self.ruta.open("rb") as archivo:
            archivo.seek(estado.tamano - len(ultima))
            final = archivo.read(len(ultima) + len(lote) + 1)
        if not (final.startswith(ultima) and (ultima + lote).startswith(final)):
            return None
        return lote[len(final) - len(ultima) :], lote, ultimo

    def _anadir(self, contenido: bytes) -> None:
        tamano = self.ruta.stat().st_size
        try:
            with self.ruta.open("ab") as archivo:
                archivo.write(contenido)
                disco.asentar(archivo)
        except OSError:
            with self.ruta.open("r+b") as archivo:  # A full disk leaves no half line.
                archivo.truncate(tamano)
            raise

    def _reescribir(self, firma: str, estado: EstadoDeArchivo, pendientes: Pendientes) -> None:
        def redactar(destino: IO[bytes]) -> None:
            estado.tamano, estado.ultimo, estado.contenido = 0, 0, ""
            while (siguiente := self.archivo.lineas(estado.ultimo, _LOTE))[0]:
                destino.write(siguiente[0])
                _avanzar(estado, *siguiente)

        if nueva := self._reemplazar(firma, redactar):
            self._apuntar(estado, nueva, pendientes)

    def _apuntar(self, estado: EstadoDeArchivo, firma: str, pendientes: Pendientes) -> None:
        avance = {campo: getattr(estado, campo) for campo in ("tamano", "ultimo", "contenido")}
        self.dar_por_exportado(pendientes, firma=firma, **avance)


def _avanzar(estado: EstadoDeArchivo, lote: bytes, ultimo: int) -> None:
    if lote:
        estado.tamano += len(lote)
        estado.ultimo = ultimo
        estado.contenido = lote[lote.rfind(b"\n", 0, -1) + 1 :].decode()


def _leer(ruta: Path, diario: ArchivoDeLineas[Any], informe: Informe) -> Iterator[Esquema]:
    with ruta.open("rb") as archivo:
        for numero, linea in enumerate(lineas_de(iter(lambda: archivo.read(1 << 16), b"")), 1):
            if not linea.strip():
                continue
            try:
                cruda = interpretar_texto(linea)
            except Ilegible:
                informe.problema(f"Línea {numero}", _LINEA_ROTA.format(diario.nombre))
                continue
            if valida := diario.esquema.validar(cruda, f"Línea {numero}", informe):
                yield valida
