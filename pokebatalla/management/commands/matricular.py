import secrets
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.core.management import BaseCommand, CommandError

from aulas import actos, grupos, hojas
from aulas.matricula import altas, lista, tabla
from entrenadores.models import Entrenador
from nucleo.bd import sql
from nucleo.nombres import citar, plegar
from pokebatalla.administracion import terminal
from pokebatalla.archivos import averias, disco
from pokebatalla.carpeta import programa
from pokebatalla.preparacion import preparar

_CABECERA = ("nombre", "usuario", "clave")


class Command(BaseCommand):
    help = "Crea un grupo, si no existe, y una cuenta para cada alumno de una lista."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("lista", type=Path, help="Un archivo CSV, de texto o XLSX.")
        parser.add_argument("--grupo", required=True, metavar="NOMBRE", help="Como «3 A».")
        parser.add_argument("--docente", metavar="USUARIO", help="La cuenta que lleva el grupo.")
        parser.add_argument(
            "--salida",
            type=Path,
            metavar="ARCHIVO",
            help="Un CSV nuevo para los usuarios y las claves. Sin él, salen en pantalla.",
        )
        parser.add_argument(
            "--simular", action="store_true", help="Dice lo que haría, y no cambia nada."
        )

    def handle(self, *args: Any, salida: Path | None, simular: bool, **opciones: Any) -> None:
        nombre, leida = grupos.nombre_valido(opciones["grupo"]), _leer(opciones["lista"])
        preparar()
        docente = None if opciones["docente"] is None else _cuenta(opciones["docente"])
        plazas = altas.planear(leida, grupos.con_nombre(nombre))
        for aviso in leida.avisos:
            self.stdout.write(aviso)
        if simular:
            self._simular(plazas)
            return
        cifrada = terminal.clave_de_docente(docente) if docente else None
        semilla = secrets.token_hex()
        with averias.explicadas(), _archivo_nuevo(salida) as archivo:
            cifradas = altas.cifrar(plazas, semilla)
            with sql.transaccion(larga=True):
                grupo = grupos.con_nombre(nombre) or grupos.crear(None, nombre)
                if docente:
                    grupos.nombrar_docente(None, docente, grupo, cifrada)
                filas = [
                    (alumno.nombre, alumno.entrenador.username, altas.clave_de(estudiante, semilla))
                    for estudiante, alumno in altas.aplicar(None, leida, grupo, cifradas)
                ]
                if archivo:  # Before the commit, so that no account is left with a lost password.
                    archivo.write(hojas.a_csv(_CABECERA, filas).encode())
                    disco.asentar(archivo)
        self.stdout.write(f"Grupo {grupo}. Su código: {grupo.codigo}")
        self._resumir(len(filas), len(plazas))
        if salida:
            self.stdout.write(f"Los usuarios y las claves están en {salida}")
        elif filas:
            self._tabla([_CABECERA, *filas])
            self.stdout.write("Guarda estas claves: no se pueden volver a ver.")
        if not grupo.docentes.exists():
            self.stdout.write(f'Le falta docente: {programa()} docente USUARIO --grupo "{grupo}"')
        preparar()  # With no server running, nothing else would export the accounts.

    def _simular(self, plazas: list[altas.Plaza]) -> None:
        self._tabla(
            [(p.estudiante.nombre, p.usuario, "nueva" if p.nueva else "ya está") for p in plazas]
        )
        self._resumir(sum(plaza.nueva for plaza in plazas), len(plazas))
        self.stdout.write("Era una simulación: no se ha cambiado nada.")

    def _resumir(self, nuevas: int, total: int) -> None:
        ya = f", y {actos.contar(total - nuevas, 'que ya estaba', 'que ya estaban')}"
        cuentas = actos.contar(nuevas, "cuenta nueva", "cuentas nuevas")
        self.stdout.write(f"{cuentas}{ya if total > nuevas else ''}.")

    def _tabla(self, filas: list[tuple[str, str, str]]) -> None:
        uno, dos = (max(len(fila[columna]) for fila in filas) for columna in (0, 1))
        for fila in filas:
            self.stdout.write(f"  {fila[0]:<{uno}}  {fila[1]:<{dos}}  {fila[2]}")


def _leer(ruta: Path) -> lista.Lista:
    try:
        with ruta.open("rb") as archivo:
            return lista.leer(archivo.read(tabla.MAXIMO_DE_BYTES + 1))
    except OSError:
        raise CommandError(f"No se puede leer el archivo {ruta}. Revisa su nombre.") from None


def _cuenta(usuario: str) -> Entrenador:
    if cuenta := Entrenador.objects.filter(username=plegar(usuario)).first():
        return cuenta
    raise CommandError(
        f"No existe la cuenta {citar(usuario)}. Créala antes con: {programa()} docente {usuario}"
    )


@contextmanager
def _archivo_nuevo(ruta: Path | None) -> Iterator[IO[bytes] | None]:
    """Private from its first byte, and gone again if the enrolment fails."""
    if ruta is None:
        yield None
        return
    try:
        archivo = disco.abrir(ruta, "xb", disco.PRIVADO)
    except FileExistsError:
        raise CommandError(
            f"Ya existe {ruta}, y puede tener claves que no hay en otro sitio. Elige otro nombre."
        ) from None
    except OSError:
        raise CommandError(f"No se puede crear {ruta}. Elige otra carpeta.") from None
    try:
        with archivo:
            yield archivo
    except BaseException:
        ruta.unlink()
        raise
