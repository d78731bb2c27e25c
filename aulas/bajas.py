"""Taking students out of their group, which erases their real names and their bots.

Call it in a transaction. The account stays, since others' battles and tournaments rest on it. So
does a row of `Alumno` with no group, which keeps a mute, and lets the same teachers moderate the
account or take it back.
"""

import json
import re
from collections.abc import Sequence

from django.utils import timezone

from aulas import actos, anteriores, grupos, rastros
from aulas.actos import Autor
from aulas.bots import entregas
from aulas.models import Alumno, Grupo, Integrante
from aulas.moderacion import sanciones
from aulas.tareas import cumplimiento
from entrenadores import vigencia
from entrenadores.models import Entrenador
from nucleo.errores import ErrorDeJuego
from nucleo.nombres import enumerar, plegar
from taller import borradores
from torneos import consultas, inscripciones

_REGISTRO = re.compile(r'\{(?:[^{}"]|"(?:[^"\\\n]|\\.)*+"|")*+\}')
_IDENTIDAD = re.compile(r'"identidad"\s*:\s*"(\w+)"')
_NOMBRES = re.compile(
    r'("(?:nombre|apellidos|matriculado_como|oculto|usuario_pendiente)"\s*:\s*)"(?:[^"\\\n]|\\.)*"?'
)
_ANTES = re.compile(r'("antes"\s*:\s*)\[[^]]*]')


def sacar(autor: Autor, elegidos: Sequence[Alumno], grupo: Grupo, *, con_cuenta: bool) -> None:
    """With `con_cuenta` they can still play. A teacher cannot close a staff account."""
    if len(elegidos) > sanciones.DE_UNA_VEZ:
        raise ErrorDeJuego(
            "argumentos_invalidos",
            f"Se sacan hasta {sanciones.DE_UNA_VEZ} de una vez, y marcaste {len(elegidos)}. "
            "Hazlo por partes.",
        )
    for alumno in elegidos:
        cierra = not (con_cuenta or grupos.es_personal(alumno.entrenador))
        plaza = consultas.plaza_de(alumno.pk)
        if plaza and (cierra or plaza.torneo.grupo == grupo.nombre):
            inscripciones.salir(alumno.pk)
        if cierra:
            Entrenador.objects.filter(pk=alumno.pk).update(is_active=False)
            vigencia.cerrar_sesiones(alumno.pk)
        entregas.borrar(alumno)
        _borrar_su_nombre(alumno, grupo)
        borradores.borrar(alumno.pk)
    quienes = enumerar(str(alumno) for alumno in elegidos)
    acceso = "con" if con_cuenta else "sin"
    actos.anotar(autor, grupo, f"Sacó del grupo a {quienes}, {acceso} acceso.")


def readmitir(autor: Autor, alumno: Alumno) -> None:
    """Their real name and their bots do not come back."""
    grupo = alumno.a_cargo
    assert grupo is not None
    alumno.grupo, alumno.sacado_de, alumno.desde = grupo, None, timezone.now()
    alumno.save(update_fields=["grupo", "sacado_de", "desde"])
    cumplimiento.recibir(grupo, [alumno.pk])
    actos.anotar(autor, alumno.grupo, f"Readmitió en el grupo a {alumno}.")
    if not alumno.entrenador.is_active:
        sanciones.reactivar(autor, alumno)


def depurar(copia: str) -> str:
    """The text of an old `aulas.dat`, which may be broken, without the names erased since."""
    sacados = Alumno.objects.filter(grupo=None)
    usuarios = dict(sacados.values_list("entrenador__identidad", "entrenador__username"))

    def sin_nombres(registro: re.Match[str]) -> str:
        identidad = _IDENTIDAD.search(texto := registro[0])
        if not (usuario := usuarios.get(identidad[1]) if identidad else None):
            return texto
        # Escaped, for the copy's encoding is not known.
        escrito = json.dumps(usuario)
        texto = re.sub(r'("usuario"\s*:\s*)"[^"\n]*"', lambda campo: campo[1] + escrito, texto)
        return _ANTES.sub(r"\1[]", _NOMBRES.sub(r'\1""', texto))

    return _REGISTRO.sub(sin_nombres, copia)


def _borrar_su_nombre(alumno: Alumno, grupo: Grupo) -> None:
    cuenta, en_temporadas = alumno.entrenador, Integrante.objects.filter(entrenador=alumno.pk)
    reales = {
        alumno.nombre,
        alumno.matriculado_como,
        *en_temporadas.values_list("nombre", flat=True),
    }
    en_temporadas.update(nombre="", apellidos="")
    # Saving a fresh row resets every column, so none can be forgotten here.
    sacado = Alumno(entrenador=cuenta, sacado_de=grupo, silenciado=alumno.silenciado)
    sacado.usuario_pendiente = alumno.usuario_pendiente
    sacado.save()
    partes = {parte for real in reales for parte in re.findall(r"[^\W\d_]{3,}", plegar(real))}

    def delata(usuario: str) -> bool:
        return any(parte in plegar(usuario) for parte in partes)

    delatores = [
        usuario for usuario in (cuenta.username, *anteriores.de(cuenta.pk)) if delata(usuario)
    ]
    if delata(sacado.usuario_pendiente or cuenta.username) and not grupos.es_personal(cuenta):
        sanciones.inventar_usuario(sacado, " ".join(sorted(reales)))
    anteriores.velar(cuenta.pk)
    usuario = plegar(sacado.usuario_pendiente) or cuenta.username
    for nombre in sorted({*reales, *delatores} - {""}, key=len, reverse=True):
        rastros.tachar(nombre, usuario)
