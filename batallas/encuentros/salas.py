"""Waiting rooms. Call the writes inside a node's write transaction.

Whoever changes a room holds the locks of all who are in it.
"""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from batallas import sentencias
from batallas.models import PRIMERA_SALA, codigo_de_sala
from batallas.motor.relojes import SEGUNDOS_DE_GRACIA, Ritmo
from batallas.partida import actas, arranque
from batallas.partida.arranque import Contendiente
from batallas.variantes import CLASICA, VARIANTES, Variante
from entrenadores import equipos, rotulos, senales
from entrenadores.reglas import Ejemplar
from nodos.local import NodoLocal
from nodos.presencias import Direccion
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego
from nucleo.mensajes.salas import BatallaIniciada, DatosDeSala, EventoSala
from nucleo.nombres import citar, identificador, numero

MODO = "1v1"
TIEMPO_MINIMO, TIEMPO_MAXIMO = 1, 300
# A phone drops its socket while its owner sends the room's link from another app.
SEGUNDOS_DEL_ANFITRION = 300


class Ocupante(NamedTuple):
    entrenador_id: int
    usuario: str
    elo: int
    elo_en_variante: int
    lado: int
    ausente_desde: datetime | None
    nodo: int | None
    conexion: int

    @property
    def direccion(self) -> Direccion | None:
        return None if self.nodo is None else Direccion(self.nodo, self.conexion)


class Sala(NamedTuple):
    id: int
    tiempo_turno: int
    ocupantes: list[Ocupante]
    variante: Variante = CLASICA

    @property
    def codigo(self) -> str:
        return codigo_de_sala(self.id)

    @property
    def entrenadores(self) -> list[int]:
        return [ocupante.entrenador_id for ocupante in self.ocupantes]

    def datos(self) -> DatosDeSala:
        listos = self.entrenadores if self.variante.presta else equipos.listos(self.entrenadores)
        return {
            "id_sala": self.codigo,
            "modo": MODO,
            "tiempo_turno": self.tiempo_turno,
            "variante": self.variante.nombre,
            "jugadores": [
                {
                    "usuario": o.usuario,
                    "elo": o.elo,
                    "elo_en_variante": o.elo_en_variante,
                    "listo": o.entrenador_id in listos,
                    "presente": o.ausente_desde is None,
                }
                for o in self.ocupantes
            ],
        }


def todas() -> list[Sala]:
    """Those with somebody online. The others are reached only by their id."""
    abiertas = _leer(sentencias.ocupantes())
    return [sala for sala in abiertas if any(o.ausente_desde is None for o in sala.ocupantes)]


def de(entrenador_id: int) -> Sala | None:
    return next(iter(_leer(sentencias.ocupantes_con(entrenador_id))), None)


def para_cambiar(entrenador_id: int) -> Sala | None:
    """`de`, as it stands once all who are in it are locked."""
    sala = de(entrenador_id)
    while sala and sql.bloquear(*sala.entrenadores):
        sala = de(entrenador_id)
    return sala


def crear(entrenador_id: int, tiempo_turno: int, variante: Variante = CLASICA) -> DatosDeSala:
    arranque.exigir_libre(entrenador_id)
    return _sentar(entrenador_id, sentencias.abrir_sala(tiempo_turno, variante.nombre), 0).datos()


def unirse(
    nodo: NodoLocal, entrenador_id: int, usuario: str, codigo: str, variante: str | None = None
) -> DatosDeSala:
    """`variante` is as the player wrote it."""
    arranque.exigir_libre(entrenador_id)
    sala = _buscar(codigo)
    while sql.bloquear(*sala.entrenadores):
        sala = _buscar(codigo)
    if len(sala.ocupantes) == 2:
        raise ErrorDeJuego(
            "sala_llena", f"La sala {sala.codigo} está llena. Busca otra con: listar_salas"
        )
    sala.variante.exigir_nombrada(variante, f"unirse_sala {sala.codigo}")
    anfitrion = sala.ocupantes[0].entrenador_id
    senales.antes_de_contactar.send(None, de=entrenador_id, para=anfitrion, via="sala")
    sala = _sentar(entrenador_id, sala.id, sala.ocupantes[0].lado + 1)
    return anunciar(nodo, sala, "entro", usuario)


def salir(nodo: NodoLocal, entrenador_id: int) -> str:
    sala = _exigir_la_suya(entrenador_id)
    (usuario,) = (o.usuario for o in sala.ocupantes if o.entrenador_id == entrenador_id)
    quedan = [o for o in sala.ocupantes if o.entrenador_id != entrenador_id]
    if quedan:
        sentencias.dejar_sala(entrenador_id, sala.id)
        anunciar(nodo, sala._replace(ocupantes=quedan), "salio", usuario)
    else:
        sentencias.cerrar_sala(sala.id)
    return sala.codigo


def iniciar(nodo: NodoLocal, entrenador_id: int, codigo: str | None) -> BatallaIniciada:
    sala = _exigir_la_suya(entrenador_id, codigo)
    if len(sala.ocupantes) < 2:
        raise ErrorDeJuego(
            "falta_rival",
            f"Falta un rival. Pídele a alguien que escriba: unirse_sala {sala.codigo}",
        )
    # The caller's own team first: that is the one that they can do something about.
    por_revisar = sorted(sala.ocupantes, key=lambda o: o.entrenador_id != entrenador_id)
    listos = {
        o: _contendiente(o, sala.variante, o.entrenador_id == entrenador_id) for o in por_revisar
    }
    sentencias.cerrar_sala(sala.id)
    uno, otro = (listos[ocupante] for ocupante in sala.ocupantes)
    return arranque.arrancar(nodo, uno, otro, Ritmo(sala.tiempo_turno), variante=sala.variante)


def anunciar(nodo: NodoLocal, sala: Sala, suceso: str, usuario: str) -> DatosDeSala:
    datos = sala.datos()
    for ocupante in sala.ocupantes:
        if ocupante.usuario != usuario:
            evento: EventoSala = {"evento": "sala", "suceso": suceso, "usuario": usuario, **datos}
            nodo.avisar_en(ocupante.direccion, evento)
    return datos


def sacar_a_los_ausentes(nodo: NodoLocal, ahora: datetime | None = None) -> None:
    ahora = ahora or datetime.now(UTC)
    ausentes = sentencias.ausentes()
    while sql.bloquear(*(entrenador_id for entrenador_id, _, _ in ausentes)):
        ausentes = sentencias.ausentes()
    for entrenador_id, desde, lado in ausentes:
        espera = timedelta(seconds=SEGUNDOS_DE_GRACIA if lado else SEGUNDOS_DEL_ANFITRION)
        if desde is None:  # Cut off with their node, which could not write it down.
            sentencias.anotar_ausencia(entrenador_id)
        elif sql.fecha(desde) + espera <= ahora:
            salir(nodo, entrenador_id)


def _leer(filas: list[sql.Fila]) -> list[Sala]:
    salas: dict[int, Sala] = {}
    for id, tiempo, variante, *ocupante in filas:
        sala = salas.setdefault(id, Sala(id, tiempo, [], VARIANTES[variante]))
        sala.ocupantes.append(Ocupante(*ocupante))
    return list(salas.values())


def _id_de(codigo: str) -> int:
    visible = numero(identificador(codigo).removeprefix("s").removeprefix("_"))
    if visible is None:
        raise ErrorDeJuego(
            "argumentos_invalidos",
            f"{citar(codigo)} no es un id de sala, como S-{PRIMERA_SALA}. Mira: listar_salas",
        )
    return visible - PRIMERA_SALA + 1


def _buscar(codigo: str) -> Sala:
    halladas = _leer(sentencias.ocupantes_de(_id_de(codigo)))
    if not halladas:
        raise ErrorDeJuego(
            "sala_desconocida",
            f"La sala {citar(codigo)} no existe, se cerró o ya empezó su batalla. "
            "Mira: listar_salas",
        )
    return halladas[0]


def _exigir_la_suya(entrenador_id: int, codigo: str | None = None) -> Sala:
    sala = para_cambiar(entrenador_id)
    if sala and (codigo is None or _id_de(codigo) == sala.id):
        return sala
    if sala:
        raise ErrorDeJuego(
            "sala_ajena", f"Esa no es tu sala. Escribe: iniciar_batalla {sala.codigo}"
        )
    if actas.ubicar(entrenador_id):
        raise arranque.en_batalla()
    entrar = (
        f"unirse_sala {_buscar(codigo).codigo}" if codigo else "crear_sala, o mira: listar_salas"
    )
    raise ErrorDeJuego("sin_sala", f"No estás en ninguna sala. Escribe: {entrar}")


def _sentar(entrenador_id: int, sala_id: int, lado: int) -> Sala:
    sentencias.sentar(entrenador_id, sala_id, lado)
    return _leer(sentencias.ocupantes_de(sala_id))[0]


def _contendiente(ocupante: Ocupante, variante: Variante, es_quien_pide: bool) -> Contendiente:
    equipo = [] if variante.presta else _equipo_de(ocupante, es_quien_pide)
    if not es_quien_pide and ocupante.nodo is None:
        raise ErrorDeJuego(
            "rival_ausente",
            f"{rotulos.jugador(ocupante.usuario)} se ha desconectado. "
            "Espera a que vuelva, o vete con: salir_sala",
        )
    return Contendiente(ocupante.entrenador_id, ocupante.usuario, equipo)


def _equipo_de(ocupante: Ocupante, es_quien_pide: bool) -> list[Ejemplar]:
    plantilla = equipos.cargado(ocupante.entrenador_id)
    cargar = "usar_equipo <nombre>, o con: seleccionar_equipo <p1,p2,p3>"
    if es_quien_pide:
        if plantilla is None:
            raise ErrorDeJuego("sin_equipo", f"No has cargado un equipo. Hazlo con: {cargar}")
    elif plantilla is None or plantilla.faltan:
        raise ErrorDeJuego(
            "rival_sin_equipo",
            f"{rotulos.jugador(ocupante.usuario)} no tiene un equipo completo cargado. "
            f"Puede hacerlo con: {cargar}",
        )
    return plantilla.exigir_completa()
