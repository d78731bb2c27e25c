"""Writing checked trainers, inside the import's transaction. No welcome gift is given."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from django.db import models

from batallas.models import Puesto, Puntuacion
from batallas.variantes import CLASICA
from entrenadores import catalogo, identidad, monedero, vigencia
from entrenadores.models import Apunte, Entrenador, Equipo, EspecieTenida, Logro, Pokemon
from entrenadores.reglas import ELO_INICIAL
from nucleo.archivos import Ilegible, Informe, Origen
from nucleo.archivos.base import lotes
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego
from nucleo.models import Revision
from pokebatalla.archivos import copias
from pokebatalla.archivos.cuentas import exportar, reconocer, revisiones
from pokebatalla.archivos.cuentas.esquemas import PuntuacionEscrita
from pokebatalla.archivos.cuentas.exportar import ARCHIVO
from pokebatalla.archivos.cuentas.numerar import Numerador
from pokebatalla.archivos.cuentas.plan import Cuenta, Pieza
from sobres.models import Sobre, TipoDeSobre

MOTIVO = "importacion"
_CITADOS = ("elo", "monedas", "victorias", "derrotas", "usuario")
_SIN_PERMISOS = (
    "Una importación nunca da permisos de administración. Si te hacen falta, crea un "
    "administrador con: createsuperuser"
)


def guardar(cuentas: list[Cuenta], informe: Informe) -> None:
    cuentas = list(_vigentes(cuentas, informe))
    for cuenta in cuentas:
        _anotar(cuenta, informe)
    if not cuentas or not informe.aceptado:
        return
    _copiar_las_que_se_pisan(cuentas, informe)
    _renombrar(cuentas)
    if nuevas := [cuenta for cuenta in cuentas if cuenta.actual is None]:
        informe.aviso("", _SIN_PERMISOS)
        _crear(nuevas, informe)
    especies = {nombre: ficha.id for nombre, ficha in catalogo.vigente().especies.items()}
    citadas = {p.nombre for cuenta in cuentas for p in cuenta.pokemon}
    if not citadas.union(*(cuenta.pokedex for cuenta in cuentas)) <= especies.keys():
        raise Ilegible("El catálogo cambió durante la importación. Repítela.")
    _Tabla(Pokemon, ("especie_id", "nivel", "experiencia"), especies, informe).guardar(
        cuentas, lambda cuenta: cuenta.pokemon, [(c, hueco) for c in cuentas for hueco in c.huecos]
    )
    _Tabla(Sobre, ("tipo_id", "gratis"), _tipos_de_sobre(cuentas), informe).guardar(
        cuentas, lambda cuenta: cuenta.sobres
    )
    _completar(cuentas)
    tenidas = [(cuenta.id, especies[nombre]) for cuenta in cuentas for nombre in cuenta.pokedex]
    sql.insertar(EspecieTenida, ("entrenador_id", "especie_id"), tenidas)
    _fijar_revisiones(cuentas)


def _vigentes(cuentas: list[Cuenta], informe: Informe) -> Iterator[Cuenta]:
    """People kept playing while the file was being checked."""
    de_ahora = revisiones.numeros()
    usuarios = set(Entrenador.objects.values_list("username", flat=True))
    luchando = set(Puesto.objects.exclude(batalla=None).values_list("pk", flat=True))
    for cuenta in cuentas:
        if cuenta.actual is None:
            if cuenta.escrita.usuario in usuarios:
                informe.omitir(cuenta.donde, "se omite, porque alguien acaba de crear esa cuenta.")
            else:
                yield cuenta
        elif de_ahora.get(cuenta.id, 0) != cuenta.actual["revision"]:
            informe.omitir(cuenta.donde, reconocer.ANTICUADO)
        elif cuenta.id in luchando and (cambio := _lo_que_estorba(cuenta, cuenta.actual)):
            causa = f"está en una batalla. Espera a que termine para {cambio}."
            informe.problema(cuenta.donde, causa)
        else:
            yield cuenta


def _lo_que_estorba(cuenta: Cuenta, actual: dict[str, Any]) -> str:
    """What the record does that a running battle could not take."""
    if cuenta.reemplaza:
        return "reemplazar su cuenta"
    if cuenta.escrita.usuario != actual["usuario"]:
        return "cambiarle el nombre"
    pierde = {p["id"] for p in actual["inventario"]} - {p.pedido for p in cuenta.pokemon}
    return "quitarle un Pokémon" if pierde else ""


def _copiar_las_que_se_pisan(cuentas: list[Cuenta], informe: Informe) -> None:
    """Only a hand edit of the account's own export is known to lose none of its progress.

    A copy of this server, played elsewhere, has its identities and may reach the same revision.
    """
    pisadas = sorted(
        cuenta.id
        for cuenta in cuentas
        if cuenta.actual
        and (
            informe.origen is Origen.AJENO
            or cuenta.escrita.identidad != cuenta.actual["identidad"]
            or cuenta.escrita.revision != cuenta.actual["revision"]
        )
    )
    if pisadas and informe.se_guarda:
        ruta = copias.guardar(ARCHIVO, lambda destino: exportar.escribir(destino, ids=pisadas))
        informe.aviso(
            "",
            f"Las cuentas que se sobrescriben quedan, tal como estaban, en {ruta}. Para "
            f"recuperarlas, trae ese archivo {informe.con_reemplazo}",
        )


def _renombrar(cuentas: list[Cuenta]) -> None:
    for cuenta in cuentas:
        if cuenta.actual and cuenta.escrita.usuario != cuenta.actual["usuario"]:
            try:
                identidad.renombrar(cuenta.id, cuenta.escrita.usuario)
            except ErrorDeJuego as error:
                raise Ilegible(f"{cuenta.donde}: {error.mensaje}") from None
    if any(cuenta.reemplaza for cuenta in cuentas):
        identidad.reescribir_citas()


def _anotar(cuenta: Cuenta, informe: Informe) -> None:
    escrita, actual, que = cuenta.escrita, cuenta.actual, f"entrenador {cuenta.escrita.usuario}"
    if actual is None:
        informe.alta(que)
        return
    if cuenta.reemplaza:
        informe.cambio(que, "reemplaza a la cuenta que había con ese nombre")
        return
    detalles = [
        f"{campo} {actual[campo]} → {getattr(escrita, campo)}" if campo in _CITADOS else campo
        for campo in actual
        if campo not in ("id", "revision", "clave") and actual[campo] != getattr(escrita, campo)
    ]
    informe.cambio(que, "; ".join(detalles + ["clave"] * bool(cuenta.cifrada)))


def _crear(nuevas: list[Cuenta], informe: Informe) -> None:
    piezas = [(cuenta, Pieza(cuenta.escrita.id, cuenta.escrita.usuario)) for cuenta in nuevas]
    Numerador(Entrenador, informe).numerar(piezas)
    for cuenta, pieza in piezas:
        cuenta.id = pieza.id
    Entrenador.objects.bulk_create(
        Entrenador(
            pk=cuenta.id,
            username=cuenta.escrita.usuario,
            rotulo=cuenta.rotulo,
            identidad=cuenta.identidad,
            password=cuenta.cifrada,
            is_active=cuenta.escrita.activo,
            monedas=cuenta.escrita.monedas,
        )
        for cuenta in nuevas
    )
    Apunte.objects.bulk_create(
        Apunte(entrenador_id=c.id, cantidad=c.escrita.monedas, motivo=MOTIVO, referencia=ARCHIVO)
        for c in nuevas
    )


def _tipos_de_sobre(cuentas: list[Cuenta]) -> dict[str, int]:
    return {
        tipo: TipoDeSobre.objects.get_or_create(tipo=tipo, defaults={"en_venta": False})[0].pk
        for tipo in sorted({sobre.nombre for cuenta in cuentas for sobre in cuenta.sobres})
    }


class _Tabla:
    """Makes the Pokémon or the packs of some trainers be those of their records."""

    def __init__(
        self,
        modelo: type[models.Model],
        columnas: tuple[str, ...],
        ids_por_nombre: dict[str, int],
        informe: Informe,
    ) -> None:
        self._modelo = modelo
        self._columnas, self._ids_por_nombre, self._informe = columnas, ids_por_nombre, informe

    def guardar(
        self,
        cuentas: list[Cuenta],
        piezas_de: Callable[[Cuenta], list[Pieza]],
        huecos: list[tuple[Cuenta, Pieza]] | None = None,
    ) -> None:
        for cuenta in cuentas:
            if cuenta.actual is not None:
                self._ajustar_las_que_tenia(cuenta, piezas_de(cuenta))
        nuevas = [(c, pieza) for c in cuentas for pieza in piezas_de(c) if not pieza.id]
        Numerador(self._modelo, self._informe).numerar(nuevas, huecos or [])
        columnas = ("id", "entrenador_id", *self._columnas)
        for lote in self._informe.recorrer("Guardando", list(lotes(nuevas, 5000))):
            filas = [(pieza.id, cuenta.id, *self._fila(pieza)) for cuenta, pieza in lote]
            sql.insertar(self._modelo, columnas, filas)

    def _ajustar_las_que_tenia(self, cuenta: Cuenta, piezas: list[Pieza]) -> None:
        suyas = self._modelo._default_manager.filter(entrenador_id=cuenta.id)
        tenia = {fila[0]: fila[1:] for fila in suyas.values_list("pk", *self._columnas)}
        cambiadas = []
        for pieza in piezas:
            if cuenta.continua and isinstance(pieza.pedido, int) and pieza.pedido in tenia:
                pieza.id = pieza.pedido
                if tenia.pop(pieza.id) != (fila := self._fila(pieza)):
                    cambiadas.append((*fila, pieza.id))
        sql.actualizar(self._modelo, self._columnas, cambiadas)
        for lote in lotes(list(tenia), 900):
            suyas.filter(pk__in=lote).delete()

    def _fila(self, pieza: Pieza) -> sql.Fila:
        return self._ids_por_nombre[pieza.nombre], *pieza.valores


def _completar(cuentas: list[Cuenta]) -> None:
    """What needs the Pokémon's ids, and the rest of the accounts that were already there."""
    for cuenta in cuentas:
        nombre, cargado = cuenta.cargado
        campos: dict[str, Any] = {"nombre_cargado": nombre, "cargado": _miembros(cargado)}
        if cuenta.actual is not None:
            Equipo.objects.filter(entrenador_id=cuenta.id).delete()
            EspecieTenida.objects.filter(entrenador_id=cuenta.id).delete()
            Logro.objects.filter(entrenador_id=cuenta.id).delete()
            Puntuacion.objects.filter(entrenador_id=cuenta.id).delete()
            monedero.fijar(cuenta.id, cuenta.escrita.monedas, MOTIVO, ARCHIVO)
            campos |= {"is_active": cuenta.escrita.activo, "identidad": cuenta.identidad}
            campos |= {"rotulo": cuenta.rotulo}
            campos |= {"password": cuenta.cifrada} if cuenta.cifrada else {}
            if cuenta.actual["activo"] and not cuenta.escrita.activo:
                vigencia.cerrar_sesiones(cuenta.id)
        if cuenta.actual is not None or cargado:
            Entrenador.objects.filter(pk=cuenta.id).update(**campos)
    Equipo.objects.bulk_create(
        Equipo(
            entrenador_id=cuenta.id,
            nombre=nombre,
            rotulo=cuenta.rotulos_de_equipos[nombre],
            miembros=_miembros(miembros),
        )
        for cuenta in cuentas
        for nombre, miembros in cuenta.equipos.items()
    )
    Logro.objects.bulk_create(
        Logro(entrenador_id=cuenta.id, juego=juego, clave=clave, datos=datos)
        for cuenta in cuentas
        for (juego, clave), datos in cuenta.logros.items()
    )
    Puntuacion.objects.bulk_create(
        Puntuacion(entrenador_id=cuenta.id, **puntos.model_dump())
        for cuenta in cuentas
        for puntos in _puntuaciones(cuenta)
    )


def _puntuaciones(cuenta: Cuenta) -> Iterator[PuntuacionEscrita]:
    """The classic figures are the record's own, and are there even if it never played."""
    cifras = cuenta.escrita.model_dump(include={"elo", "victorias", "derrotas"})
    if cifras != {"elo": ELO_INICIAL, "victorias": 0, "derrotas": 0}:
        yield PuntuacionEscrita.model_construct(variante=CLASICA.nombre, **cifras)
    yield from cuenta.variantes.values()


def _miembros(piezas: list[Pieza]) -> list[dict[str, Any]]:
    return [{"id": pieza.id, "especie": pieza.nombre} for pieza in piezas]


def _fijar_revisiones(cuentas: list[Cuenta]) -> None:
    """A record that went in unchanged keeps its revision. After any other, the file's is stale."""
    por_numero = defaultdict(list)
    for cuenta in cuentas:
        if (revision := cuenta.escrita.revision) is not None:
            piezas = (*cuenta.pokemon, *cuenta.sobres, *cuenta.huecos)
            intacta = cuenta.actual is None and all(p.id == p.pedido for p in piezas)
            revision = max(revision, cuenta.actual["revision"] if cuenta.actual else 0)
            por_numero[revision if intacta else revision + 1].append(cuenta.id)
    for numero, ids in por_numero.items():
        for lote in lotes(ids, 900):
            Revision.objects.filter(archivo=ARCHIVO, clave__in=lote).update(numero=numero)
