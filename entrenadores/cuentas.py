"""Signing in, registering and tokens.

Hashing is slow and must never hold the write lock, so each flow has two steps: `comprobar` hashes
outside any transaction, and `entrar` or `cambiar_clave` writes inside one.
"""

import difflib
import hashlib
import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.contrib.auth.hashers import check_password, make_password
from django.db.models import F, Q, QuerySet

from entrenadores import hechos, intentos, rotulos, senales
from entrenadores.claves import MAXIMO_DE_CLAVE
from entrenadores.models import Acceso, Entrenador
from entrenadores.models.cuentas import REGLA_DE_USUARIO, reparo_a_un_nombre_nuevo, usuario_valido
from nucleo.bd import sql
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import citar, como_se_escribio, plegar, sugerir
from nucleo.web.canal import LOCAL, Canal

MAXIMO_DE_ACCESOS_WEB = 20
DESACTIVADA = "Tu cuenta está desactivada. Habla con tu docente o con quien administra el servidor."


@dataclass(frozen=True)
class Credencial:
    """A checked password: the hash that it matched, or the hash for a new account."""

    usuario: str
    cifrada: str
    nueva: bool
    direccion: str
    codigo: str = ""  # A group's, to join on the way in.
    rotulo: str = ""  # A spelling of the name, for the account to keep.


@dataclass(frozen=True)
class Entrada:
    entrenador: Entrenador
    token: str
    nueva: bool = False


class CredencialCaducada(ErrorDeJuego):
    """The account was created or changed between the two steps. Checking again settles it."""

    def __init__(self) -> None:
        super().__init__("cuenta_cambiada", "La cuenta acaba de cambiar. Inténtalo otra vez.", 409)


def comprobar(
    usuario: str,
    clave: str,
    direccion: str,
    codigo: str = "",
    *,
    con_comillas: str | None = None,
    canal: Canal = LOCAL,
) -> Credencial:
    """`con_comillas` is the password with the curly quotes that it was typed in, if it was.

    Release 1.0 took those as part of a password, so an account of that time may hold them.
    """
    nombre = plegar(usuario)
    if not usuario_valido(nombre):
        raise ErrorDeJuego("usuario_invalido", f"{citar(usuario)} no vale. {REGLA_DE_USUARIO}")
    cuenta, rotulo = por_su_nombre(nombre), como_se_escribio(usuario)
    exigir_cifrado(cuenta, canal)  # First, so that a client can ask without sending the password.
    _exigir_clave_valida(clave)
    if cuenta is None:
        if reparo := reparo_a_un_nombre_nuevo(usuario):
            raise ErrorDeJuego("usuario_invalido", reparo)
        senales.antes_del_alta.send(Entrenador, usuario=nombre, codigo=codigo)
        intentos.exigir_pocas_altas(direccion)
        return Credencial(nombre, make_password(clave), True, direccion, codigo, rotulo)
    cifrada, activa = cuenta.password, cuenta.is_active
    intentos.exigir_pocos_fallos(nombre, direccion)
    acertada = any(check_password(c, cifrada) for c in (clave, con_comillas) if c)
    intentos.anotar_prueba(nombre, direccion, acertada=acertada)
    if not acertada:
        raise ErrorDeJuego(
            "clave_incorrecta",
            f"Esa no es la clave de {cuenta.get_full_name()}. Si la olvidaste, quien administra "
            "el servidor puede ponerte otra. Si querías una cuenta nueva, elige otro nombre.",
            401,
        )
    if not activa:
        raise ErrorDeJuego(
            "cuenta_desactivada",
            f"La cuenta {cuenta.get_full_name()} está desactivada. "
            "Habla con quien administra el servidor.",
            403,
        )
    # An account that was made with no accents takes them from its owner. Capitals may be a slip.
    adopta = not (rotulo.isascii() or cuenta.rotulo) and cuenta.username == nombre
    if not adopta or reparo_a_un_nombre_nuevo(rotulo, cuenta.pk):
        rotulo = ""
    return Credencial(cuenta.username, cifrada, False, direccion, codigo, rotulo)


def por_su_nombre(nombre: str) -> Entrenador | None:
    """The account that signs in by this folded name: its own, or one that it was made to drop."""
    if not usuario_valido(nombre):  # PostgreSQL refuses to look for some texts.
        return None
    if cuenta := Entrenador.objects.filter(username=nombre).first():
        return cuenta
    actuales = [actual for _, actual in senales.nombre_desconocido.send(Entrenador, usuario=nombre)]
    return Entrenador.objects.filter(username__in=actuales).first() if any(actuales) else None


def del_personal() -> QuerySet[Entrenador]:
    """Staff and teachers. `docente` is a model of an app above this one."""
    return Entrenador.objects.filter(
        Q(is_staff=True) | Q(is_superuser=True) | Q(docente__isnull=False)
    )


def exigir_cifrado(cuenta: Entrenador | None, canal: Canal) -> None:
    if canal.en_claro and cuenta and del_personal().contains(cuenta):
        raise canal.negativa()


def cifrar(clave: str) -> str:
    _exigir_clave_valida(clave)
    return make_password(clave)


def entrar(credencial: Credencial, *, de_consola: bool, token: str = "") -> Entrada:
    """Create the account if it is new, and issue a token: `token`, or else a random one."""
    if credencial.nueva:
        sql.bloquear("altas")
    entrenador = _bloqueado(Entrenador.objects.filter(username=credencial.usuario).first)
    if entrenador is None and credencial.nueva:
        senales.antes_del_alta.send(
            Entrenador, usuario=credencial.usuario, codigo=credencial.codigo
        )
        intentos.anotar_alta(credencial.direccion)
        entrenador = Entrenador(
            username=credencial.usuario, rotulo=credencial.rotulo, password=credencial.cifrada
        )
        entrenador.save()
    if entrenador is None or entrenador.password != credencial.cifrada or not entrenador.is_active:
        raise CredencialCaducada
    if credencial.rotulo and not entrenador.rotulo:
        entrenador.rotulo = credencial.rotulo
        entrenador.save(update_fields=["rotulo"])
    if credencial.codigo:
        senales.codigo_presentado.send(Entrenador, entrenador=entrenador, codigo=credencial.codigo)
    hechos.anotar(entrenador.pk, hechos.Visita())
    return Entrada(entrenador, _emitir(entrenador, de_consola, token), credencial.nueva)


def cambiar_clave(credencial: Credencial, cifrada: str) -> Entrada:
    """Set a new password. Every token dies, and the console gets a fresh one."""
    cuenta = Entrenador.objects.filter(username=credencial.usuario)
    if not cuenta.filter(password=credencial.cifrada).update(password=cifrada):
        raise CredencialCaducada
    entrenador = cuenta.get()
    return Entrada(entrenador, _emitir(entrenador, de_consola=True))


def reanudar(token: str, canal: Canal = LOCAL) -> Entrada:
    """Take up a console session again. A web token gives a new console token, and stays as it is:
    a takeover must not sign a browser out of the other games.
    """
    entrenador = _bloqueado(partial(titular, token))
    if entrenador is None:
        raise ErrorDeJuego(
            "token_invalido",
            f"{por_que_no_vale(token)} Entra de nuevo: conectar <usuario> <clave>",
            401,
        )
    exigir_cifrado(entrenador, canal)
    if entrenador.accesos.filter(pk=resumir(token), de_consola=False).exists():
        token = _emitir(entrenador, de_consola=True, origen=resumir(token))
    hechos.anotar(entrenador.pk, hechos.Visita())
    return Entrada(entrenador, token)


def titular(token: str) -> Entrenador | None:
    return Entrenador.objects.filter(
        accesos__pk=resumir(token), accesos__clave=F("password"), is_active=True
    ).first()


def por_que_no_vale(token: str) -> str:
    """For the player, about a token that `titular` refused."""
    acceso = Acceso.objects.filter(pk=resumir(token)).select_related("entrenador").first()
    if acceso and not acceso.entrenador.is_active:
        return DESACTIVADA
    if acceso and acceso.clave not in ("", acceso.entrenador.password):
        return "Tu sesión se cerró porque cambió la clave de tu cuenta."
    return "Esa sesión ya no vale."


def revocar(token: str) -> None:
    Acceso.objects.filter(pk=resumir(token)).delete()


def resumir(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def buscar(usuario: str) -> Entrenador:
    """Another trainer, by name."""
    nombre = plegar(usuario)
    valido = usuario_valido(nombre)
    if valido and (hallado := Entrenador.objects.filter(username=nombre).first()):
        return hallado
    vecinos = _vecinos(nombre) if valido else []
    escritos = rotulos.de_usuarios(vecinos)
    salida = sugerir(nombre, (escritos.get(v, v) for v in vecinos), "Mira quién hay con: jugadores")
    raise ErrorDeJuego(
        "usuario_desconocido", f"No hay ningún entrenador {citar(usuario)}. {salida}", 404
    )


def parecidos(texto: str, cuantos: int = 8) -> list[str]:
    """Active accounts whose names hold every word of `texto`, or else are a slip away from it."""
    buscado = plegar(texto[:80])
    if not (palabras := re.findall(r"[^\W_]+", buscado)):
        return []
    activos = Entrenador.objects.filter(is_active=True)
    contienen = activos.filter(*(Q(username__contains=palabra) for palabra in palabras))
    nombres = list(contienen.order_by("username").values_list("username", flat=True)[:cuantos])
    if nombres:
        return nombres
    return difflib.get_close_matches(buscado, _vecinos(palabras[0], is_active=True), cuantos, 0.75)


def _vecinos(nombre: str, **filtro: bool) -> list[str]:
    """A bounded sample of the names that start as this one does."""
    vecinos = Entrenador.objects.filter(username__startswith=nombre[:1], **filtro)
    return list(vecinos.values_list("username", flat=True)[:500])


def _bloqueado(leer: Callable[[], Entrenador | None]) -> Entrenador | None:
    """Which lock to take is known only from reading the account, so it may be read twice."""
    entrenador = leer()
    return leer() if entrenador and sql.bloquear(entrenador.pk) else entrenador


def _emitir(
    entrenador: Entrenador, de_consola: bool, token: str = "", origen: str | None = None
) -> str:
    """A new token. There is one for the console, and a bounded number for browsers and scripts."""
    anteriores = entrenador.accesos.filter(de_consola=de_consola).order_by("-creado")
    conservados = 0 if de_consola else MAXIMO_DE_ACCESOS_WEB - 1
    if sobrantes := list(anteriores.values_list("pk", flat=True)[conservados:]):
        Acceso.objects.filter(pk__in=sobrantes).delete()
    token = token or secrets.token_hex(24)
    Acceso.objects.create(
        pk=resumir(token),
        entrenador=entrenador,
        de_consola=de_consola,
        clave=entrenador.password,
        origen_id=origen,
    )
    return token


def _exigir_clave_valida(clave: str) -> None:
    # A lone surrogate can arrive through JSON, and has no bytes to hash.
    if not 1 <= len(clave) <= MAXIMO_DE_CLAVE or any("\ud800" <= c <= "\udfff" for c in clave):
        raise ErrorDeJuego(
            "clave_invalida", f"Una clave tiene de 1 a {MAXIMO_DE_CLAVE} caracteres. Elige otra."
        )
