import re
import secrets
from argparse import ArgumentParser, BooleanOptionalAction
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.core.management import BaseCommand, CommandError

from aulas import actos, grupos, hojas, inscripcion
from aulas.matricula import altas, lista, tabla
from aulas.matricula.columnas import Papel
from entrenadores.models import Entrenador
from nucleo.bd import sql
from nucleo.nombres import citar, enumerar, plegar
from pokebatalla.administracion import terminal
from pokebatalla.archivos import averias, disco
from pokebatalla.carpeta import programa
from pokebatalla.preparacion import preparar

_CABECERA = ("nombre", "usuario", "clave")
_BANDERAS = {
    Papel.NOMBRE: "nombres",
    Papel.APELLIDOS: "apellidos",
    Papel.USUARIO: "usuarios",
    Papel.CLAVE: "claves",
}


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
        lectura = parser.add_argument_group(
            "cómo leer la lista",
            "Lo que no digas se deduce. Una columna se da por su cabecera, su letra o su número; "
            "varias, con comas; ninguna, con un guion.",
        )
        lectura.add_argument("--hoja", help="El nombre o el número de una hoja del libro.")
        for papel, bandera in _BANDERAS.items():
            sola = " Sin --apellidos, los nombres completos." if papel is Papel.NOMBRE else ""
            ayuda = f"Dónde están {'las' if papel is Papel.CLAVE else 'los'} {bandera}.{sola}"
            lectura.add_argument(f"--{bandera}", metavar="COLUMNAS", help=ayuda)
        lectura.add_argument(
            "--apellidos-primero",
            action=BooleanOptionalAction,
            help="Cada nombre completo empieza por los apellidos.",
        )
        lectura.add_argument("--con-filas", metavar="FILAS", help="Son alumnos. Como 4,7-9.")
        lectura.add_argument("--sin-filas", metavar="FILAS", help="No son alumnos.")

    def handle(self, *args: Any, salida: Path | None, simular: bool, **opciones: Any) -> None:
        nombre = grupos.nombre_valido(opciones["grupo"])
        leida = lista.leer(_abrir(opciones["lista"]), _correcciones(opciones))
        preparar()
        docente = None if opciones["docente"] is None else _cuenta(opciones["docente"])
        plazas = altas.planear(leida, grupos.con_nombre(nombre))
        for linea in _como_se_lee(leida, plazas):
            self.stdout.write(linea)
        if reparos := _dudas(leida, plazas) or altas.problemas(leida, plazas):
            raise tabla.ListaInvalida(*reparos)
        plazas = [plaza for plaza in plazas if plaza.renglon.entra]
        if simular:
            self._simular(plazas)
            return
        cifrada = terminal.clave_de_docente(docente) if docente else None
        semilla = secrets.token_hex()
        with averias.explicadas(), _archivo_nuevo(salida) as archivo:
            cifradas = altas.cifrar(plazas, semilla)
            with sql.transaccion(larga=True):
                grupo, aviso = grupos.con_nombre(nombre), ""
                if grupo is None:
                    grupo, aviso = grupos.crear(None, nombre), inscripcion.aviso_del_primer_grupo()
                if docente:
                    grupos.nombrar_docente(None, docente, grupo, cifrada)
                filas = [
                    (alumno.nombre, alumno.entrenador.username, altas.clave_de(renglon, semilla))
                    for renglon, alumno in altas.aplicar(None, leida, grupo, cifradas)
                ]
                if archivo:  # Before the commit, so that no account is left with a lost password.
                    archivo.write(hojas.a_csv(_CABECERA, filas).encode())
                    disco.asentar(archivo)
        self.stdout.write(f"Grupo {grupo}. Su código: {grupo.codigo}")
        if aviso:
            self.stdout.write(aviso)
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
            [(p.renglon.nombre, p.usuario, "nueva" if p.nueva else "ya está") for p in plazas]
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


def _correcciones(opciones: dict[str, Any]) -> lista.Correcciones:
    con, sin = (_filas(opciones[bandera] or "") for bandera in ("con_filas", "sin_filas"))
    if ambas := con & sin:
        raise CommandError(f"La fila {min(ambas)} está en --con-filas y en --sin-filas.")
    return lista.Correcciones(
        hoja=opciones["hoja"],
        columnas={
            papel: [cual for cual in dicho.split(",") if cual.strip() not in ("", "-")]
            for papel, bandera in _BANDERAS.items()
            if (dicho := opciones[bandera]) is not None
        },
        al_reves=opciones["apellidos_primero"],
        filas=dict.fromkeys(con, True) | dict.fromkeys(sin, False),
    )


def _filas(texto: str) -> set[int]:
    filas: set[int] = set()
    for tramo in filter(None, texto.replace(" ", "").split(",")):
        partes = re.fullmatch("([0-9]{1,4})(?:-([0-9]{1,4}))?", tramo)
        if not (suyas := partes and range(int(partes[1]), int(partes[2] or partes[1]) + 1)):
            raise CommandError(f"{citar(tramo)} no son filas. Escríbelas así: 4,7-9")
        filas.update(suyas)
    return filas


def _como_se_lee(leida: lista.Lista, plazas: list[altas.Plaza]) -> Iterator[str]:
    """The columns that are used, and all that is left out or changed, with why."""
    columnas = leida.columnas
    yield from leida.avisos
    if columnas.ancho > 1:
        for papel, puestos in leida.reparto.papeles.items():
            if puestos:
                cuales = enumerar(map(columnas.llamar, puestos))
                yield f"{_BANDERAS[papel].capitalize()}: columna {cuales}."
    for puesto, motivo in leida.sin_usar.items():
        yield f"Columna {columnas.llamar(puesto)}: no se usa. {motivo}"
    for plaza in plazas:
        renglon = plaza.renglon
        cual = f"Fila {renglon.fila.numero}, {citar(renglon.texto)}"
        if not renglon.entra and not renglon.duda:
            yield f"{cual}: queda fuera. {renglon.motivo}".strip()
        elif plaza.nota:
            yield f"{cual}: {plaza.nota}"


def _dudas(leida: lista.Lista, plazas: list[altas.Plaza]) -> list[str]:
    """What the page would ask a teacher. The sheet decides the columns, and those the rows."""
    if leida.duda_de_hoja:
        return [f"{leida.duda_de_hoja} Elige una con --hoja."]
    if leida.reparto.duda:
        return [
            f"{leida.reparto.duda} Di cuáles valen con --nombres y, si van aparte, --apellidos."
        ]
    return [
        f"Fila {(n := r.fila.numero)}, {citar(r.texto)}: {r.motivo} Para matricularla, "
        f"--con-filas {n}; si no, --sin-filas {n}."
        for r in (plaza.renglon for plaza in plazas)
        if r.duda
    ]


def _abrir(ruta: Path) -> list[tabla.Hoja]:
    try:
        with ruta.open("rb") as archivo:
            return lista.abrir(archivo.read(tabla.MAXIMO_DE_BYTES + 1))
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
