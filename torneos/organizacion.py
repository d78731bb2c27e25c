"""What an organiser does. Call these inside a write transaction.

They change only the database. The nodes see the change, move the tournament on, and tell its
players, so a view may call them as well as a command.
"""

from datetime import timedelta

from django.utils import timezone

from batallas import clasificacion, variantes
from batallas.encuentros.salas import TIEMPO_MAXIMO, TIEMPO_MINIMO
from batallas.models import Puesto
from batallas.motor.dirigidos import Mando
from batallas.motor.limite import LIMITE_MAXIMO, LIMITE_MINIMO
from batallas.partida import mandos
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar, entero_entre, enumerar, limpiar, numero, plegar, sugerir, una_de
from torneos import cierre, consultas, inscripciones, pausas, senales
from torneos.models import LARGO_DE_NOMBRE, Cruce, Inscrito, Torneo
from torneos.reglas.cuadro import (
    MINIMO_DE_JUGADORES,
    Estado,
    Fase,
    Motivo,
    Pausa,
    Plaza,
    Sistema,
    rondas_para,
)

MAXIMO_DE_RONDAS = 30
MINUTOS, MAXIMO_DE_MINUTOS = 10, 180
MAXIMO_DE_PAUSA = 600
LIMITE = 300
ABIERTOS_POR_CUENTA = 10
CREADOS_POR_DIA = 100
NADIE = "nadie"
SIN_GANADOR = "-"  # Too short for a user name, which `nadie` may be.


def crear(
    entrenador_id: int,
    nombre: str,
    sistema: str = "suizo",
    variante: str = "espejo",
    rondas: str = "",
    minutos: str = "",
    tiempo_turno: str = "20",
    pausa: str = "15",
    grupo: str = "",
    limite: str = "",
    liga: str = "no",
) -> Torneo:
    """Every option is text, as it was typed."""
    torneo = Torneo(
        organizador_id=entrenador_id,
        nombre=_nombre(entrenador_id, nombre),
        sistema=una_de("sistema", sistema, [s.value for s in Sistema]),
        variante=variantes.leer(variante).nombre,
        tiempo_turno=entero_entre("tiempo_turno", tiempo_turno, TIEMPO_MINIMO, TIEMPO_MAXIMO),
        pausa=entero_entre("pausa", pausa, 0, MAXIMO_DE_PAUSA),
    )
    torneo.limite = _limite(limite, torneo.variante)
    torneo.liga = una_de("liga", liga, ["si", "no"]) == "si"
    if torneo.liga and torneo.sistema == Sistema.CONTINUO:
        raise ErrorDeJuego(
            "argumentos_invalidos",
            "Una liga se pausa tras cada ronda, y un torneo continuo no tiene rondas. Quita la "
            "opción liga, o cambia de sistema.",
        )
    if rondas:
        _exigir_sistema(torneo, "rondas", Sistema.SUIZO)
        torneo.rondas = entero_entre("rondas", rondas, 1, MAXIMO_DE_RONDAS)
    if minutos or torneo.sistema == Sistema.CONTINUO:
        _exigir_sistema(torneo, "minutos", Sistema.CONTINUO)
        torneo.minutos = entero_entre("minutos", minutos or str(MINUTOS), 1, MAXIMO_DE_MINUTOS)
    if grupo:
        torneo.grupo = _grupo(entrenador_id, grupo)
    _exigir_cupo(entrenador_id)
    torneo.save()
    return torneo


def iniciar(entrenador_id: int, torneo_id: int) -> Torneo:
    """It also ends a pause, or takes back one that was to follow the round."""
    torneo, ahora = _abierto(entrenador_id, torneo_id), timezone.now()
    if torneo.estado == Estado.PAUSADO:
        pausas.excusar_a_los_que_faltan(torneo)
        pausas.reanudar(torneo)
    elif torneo.estado == Estado.INSCRIPCION:
        cuantos = _sembrar(torneo)
        if torneo.sistema != Sistema.CONTINUO:
            torneo.rondas = torneo.rondas or rondas_para(cuantos)
        hasta = ahora + timedelta(minutes=torneo.minutos) if torneo.minutos else None
        torneo.anotar(estado=Estado.EN_CURSO.value, desde=ahora, hasta=hasta, rondas=torneo.rondas)
    elif torneo.parar and not torneo.liga:
        torneo.anotar(parar=False)
    else:
        raise ErrorDeJuego(
            "torneo_empezado", f"Ese torneo ya está en curso. Míralo con: torneo {torneo.pk}", 409
        )
    return torneo


def pausar(entrenador_id: int, torneo_id: int, cuando: str = "ya") -> Torneo:
    torneo = _empezado(entrenador_id, torneo_id)
    if una_de("cuando", cuando, ["ya", "ronda"]) == "ya":
        pausas.pausar(torneo, Pausa.ORGANIZADOR)
    else:
        torneo.anotar(parar=True)
    return torneo


def decidir(entrenador_id: int, torneo_id: int) -> Torneo:
    """Each running battle ends as at its limit. Not the caller's, who could pick the moment."""
    torneo = _empezado(entrenador_id, torneo_id)
    todas = consultas.batallas_de(torneo)
    suyas = Puesto.objects.filter(pk=entrenador_id).values_list("batalla", flat=True)
    if not (batallas := set(todas).difference(suyas)):
        causa = "Ese torneo no tiene ahora ninguna batalla que decidir."
        if todas:
            causa = "Solo queda tu batalla, y esa no la decides tú. Termínala, o ríndete."
        raise ErrorDeJuego("sin_batalla", causa, 409)
    mandos.dar(batallas, Mando.DECIDIR)
    return torneo


def terminar(entrenador_id: int, torneo_id: int) -> Torneo:
    return cierre.cerrar(_empezado(entrenador_id, torneo_id), Estado.TERMINADO, entrenador_id)


def cancelar(entrenador_id: int, torneo_id: int) -> Torneo:
    return cierre.cerrar(_abierto(entrenador_id, torneo_id), Estado.CANCELADO, entrenador_id)


def renombrar(entrenador_id: int, torneo_id: int, nombre: str) -> Torneo:
    torneo = _suyo(entrenador_id, torneo_id)
    torneo.anotar(nombre=_nombre(entrenador_id, nombre))
    return torneo


def expulsar(entrenador_id: int, torneo_id: int, usuario: str) -> Inscrito:
    """They lose the pairing that they are in, and cannot join again."""
    torneo = _abierto(entrenador_id, torneo_id)
    inscrito = _inscrito(torneo, usuario)
    inscripciones.retirar(torneo, inscrito, Plaza.EXPULSADO)
    abiertos = torneo.cruces.exclude(fase=Fase.TERMINADO)
    cierre.dar_por_perdido(abiertos, inscrito, Motivo.EXPULSION, entrenador_id)
    return inscrito


def readmitir(entrenador_id: int, torneo_id: int, usuario: str) -> Inscrito:
    """They may join again, if they wish."""
    torneo = _abierto(entrenador_id, torneo_id)
    inscrito = _inscrito(torneo, usuario)
    if inscrito.plaza == Plaza.EXPULSADO:
        inscripciones.retirar(torneo, inscrito, Plaza.RETIRADO)
    return inscrito


def corregir(entrenador_id: int, torneo_id: int, numero: int, ganador: str) -> Torneo:
    """Decide a pairing by hand, even one that is being played, or after the tournament's end."""
    torneo = _suyo(entrenador_id, torneo_id)
    cruces = torneo.cruces.filter(numero=numero).exclude(otro=None)
    cruce = cruces.first()
    if cruce is None:
        raise ErrorDeJuego(
            "cruce_desconocido",
            f"Ese torneo no tiene un cruce {numero} entre dos jugadores. Mira sus números con: "
            f"torneo {torneo.pk}",
            404,
        )
    if torneo.sistema == Sistema.ELIMINATORIA and torneo.cruces.filter(ronda__gt=cruce.ronda):
        raise ErrorDeJuego(
            "ronda_cerrada",
            "La eliminatoria ya emparejó la ronda siguiente con ese resultado. Si pasó quien no "
            f"debía: expulsar_torneo {torneo.pk} <usuario>",
            409,
        )
    lados = {str(lado): lado for lado in (cruce.uno, cruce.otro)}
    if plegar(ganador) not in (*lados, NADIE, SIN_GANADOR):
        raise ErrorDeJuego(
            "argumentos_invalidos",
            f"{citar(ganador)} no juega el cruce {numero}. Elige: "
            f"{enumerar([*lados, NADIE], 'o')}.",
        )
    cierre.decidir(cruces, lados.get(plegar(ganador)), Motivo.CORREGIDO, entrenador_id)
    cierre.recontar(torneo)
    return torneo


def anular_batalla(batalla_id: int) -> None:
    """A settled battle was voided, so it gives no point. A bracket that has moved on stands."""
    cruces = Cruce.objects.filter(batalla=batalla_id, motivo=Motivo.BATALLA)
    if (cruce := cruces.first()) is None:
        return
    sql.bloquear(consultas.cerrojo(cruce.torneo_id))
    torneo = consultas.buscar(cruce.torneo_id)
    eliminatoria = torneo.sistema == Sistema.ELIMINATORIA
    if eliminatoria and torneo.cruces.filter(ronda__gt=cruce.ronda).exists():
        return
    if eliminatoria and not torneo.cerrado:
        cruces.update(
            fase=Fase.PENDIENTE, desde=timezone.now(), ganador=None, motivo="", batalla=None
        )
    else:
        cierre.decidir(cruces, None, Motivo.ANULADO)
    cierre.recontar(torneo)


def _sembrar(torneo: Torneo) -> int:
    """By the variant's Elo, and then by who joined first. Returns how many will play."""
    torneo.inscritos.filter(entrenador=None).delete()
    inscritos = {i.entrenador_id or 0: i for i in torneo.inscritos.order_by("siembra")}
    cuantos = sum(inscrito.plaza == Plaza.ACTIVO for inscrito in inscritos.values())
    if cuantos < MINIMO_DE_JUGADORES:
        raise ErrorDeJuego(
            "faltan_jugadores",
            f"Hacen falta {MINIMO_DE_JUGADORES} jugadores, y hay {cuantos}. Se apuntan con el "
            f"código QR de su página, o con: unirse_torneo {torneo.pk}",
            409,
        )
    elos = clasificacion.elos(torneo.variante, inscritos)
    for siembra, id in enumerate(sorted(inscritos, key=lambda id: -elos[id]), 1):
        inscritos[id].siembra = siembra
    Inscrito.objects.bulk_update(inscritos.values(), ["siembra"])
    return cuantos


def _limite(texto: str, variante: str) -> int:
    """The specification's game has only its own clock, unless the organiser asks."""
    if not texto:
        return 0 if variante == variantes.CLASICA.nombre else LIMITE
    segundos = numero(texto)
    if segundos is None or (segundos and not LIMITE_MINIMO <= segundos <= LIMITE_MAXIMO):
        raise ErrorDeJuego(
            "argumentos_invalidos",
            f"limite son los segundos de cada batalla: de {LIMITE_MINIMO} a {LIMITE_MAXIMO}, o 0 "
            f"para no ponerlo. No vale {citar(texto)}.",
        )
    return segundos


def _suyo(entrenador_id: int, torneo_id: int) -> Torneo:
    sql.bloquear(consultas.cerrojo(torneo_id))
    torneo = consultas.buscar_para(entrenador_id, torneo_id)
    if not consultas.dirige(entrenador_id, torneo):
        raise ErrorDeJuego(
            "torneo_ajeno",
            f"Solo quien organiza {citar(torneo.nombre)} puede hacer eso. Organiza el tuyo con: "
            "crear_torneo <nombre>",
            403,
        )
    return torneo


def _abierto(entrenador_id: int, torneo_id: int) -> Torneo:
    torneo = _suyo(entrenador_id, torneo_id)
    inscripciones.exigir_abierto(torneo)
    return torneo


def _empezado(entrenador_id: int, torneo_id: int) -> Torneo:
    torneo = _abierto(entrenador_id, torneo_id)
    if torneo.estado == Estado.INSCRIPCION:
        raise ErrorDeJuego(
            "torneo_sin_empezar",
            f"Ese torneo aún no ha empezado. Escribe: iniciar_torneo {torneo.pk}, o: "
            f"cancelar_torneo {torneo.pk}",
            409,
        )
    return torneo


def _inscrito(torneo: Torneo, usuario: str) -> Inscrito:
    todos = {
        str(i): i for i in torneo.inscritos.exclude(entrenador=None).select_related("entrenador")
    }
    if inscrito := todos.get(plegar(usuario)):
        return inscrito
    salida = sugerir(usuario, todos, f"Mira quiénes con: torneo {torneo.pk}")
    raise ErrorDeJuego("no_inscrito", f"{citar(usuario)} no está en ese torneo. {salida}", 404)


def _nombre(entrenador_id: int, texto: str) -> str:
    senales.antes_de_nombrar.send(None, entrenador_id=entrenador_id)
    nombre = limpiar(texto).strip()
    if not 1 <= len(nombre) <= LARGO_DE_NOMBRE:
        raise ErrorDeJuego(
            "argumentos_invalidos",
            f"El nombre de un torneo tiene de 1 a {LARGO_DE_NOMBRE} caracteres, y ese tiene "
            f"{len(nombre)}.",
        )
    return nombre


def _exigir_sistema(torneo: Torneo, opcion: str, sistema: Sistema) -> None:
    if torneo.sistema != sistema:
        raise ErrorDeJuego(
            "argumentos_invalidos",
            f"La opción {opcion} solo vale con sistema={sistema}. Quítala, o cambia de sistema.",
        )


def _grupo(entrenador_id: int, texto: str) -> str:
    for _, nombre in senales.grupo_pedido.send(None, entrenador_id=entrenador_id, texto=texto):
        if nombre:
            return str(nombre)
    raise ErrorDeJuego(
        "argumentos_invalidos", f"No das clase a ningún grupo {citar(texto)}. Quita esa opción."
    )


def _exigir_cupo(entrenador_id: int) -> None:
    suyos = Torneo.objects.filter(organizador=entrenador_id)
    if len(abiertos := suyos.filter(cerrado=None)) >= ABIERTOS_POR_CUENTA:
        raise ErrorDeJuego(
            "demasiados_torneos",
            f"Ya tienes {ABIERTOS_POR_CUENTA} torneos abiertos. Termina o cancela alguno, como el "
            f"más antiguo: cancelar_torneo {min(torneo.pk for torneo in abiertos)}",
            429,
        )
    if suyos.filter(creado__gt=timezone.now() - timedelta(days=1)).count() >= CREADOS_POR_DIA:
        raise ErrorDeJuego(
            "demasiados_torneos",
            f"Has creado {CREADOS_POR_DIA} torneos en 24 horas. Vuelve a intentarlo mañana.",
            429,
        )
