"""Groups, blocks, reports and past chat."""

from nucleo.mensajes.aulas import (
    BLOQUEADOS,
    BLOQUEAR,
    CHARLA,
    DESBLOQUEAR,
    REPORTAR,
    UNIRSE_GRUPO,
    Bloqueados,
    BloqueoCambiado,
    Charla,
    EnUnGrupo,
    Reportado,
)
from nucleo.nombres import enumerar
from pokebatalla.consola.piezas import exito
from pokebatalla.consola.pintores import Contexto, Dibujo, Palabras, palabras, pintor
from pokebatalla.consola.pintores.rivales import dicho


@pintor(UNIRSE_GRUPO)
def unirse(datos: EnUnGrupo, contexto: Contexto) -> Dibujo:
    yield exito(f"Ya estás en el grupo {datos['grupo']}.")


@pintor(BLOQUEAR)
def bloquear(datos: BloqueoCambiado, contexto: Contexto) -> Dibujo:
    usuario = datos["usuario"]
    yield exito(f"Bloqueaste a {usuario}: no te llegarán sus mensajes, retos ni ofertas.")
    contexto.consejo = f"Si hace falta que alguien lo sepa: `reportar {usuario} <motivo>`"


@pintor(DESBLOQUEAR)
def desbloquear(datos: BloqueoCambiado, contexto: Contexto) -> Dibujo:
    yield exito(f"Ya no bloqueas a {datos['usuario']}.")


@pintor(BLOQUEADOS)
def bloqueados(datos: Bloqueados, contexto: Contexto) -> Dibujo:
    usuarios = datos["bloqueados"]
    yield f"Bloqueas a {enumerar(usuarios)}." if usuarios else "No bloqueas a nadie."


@pintor(REPORTAR)
def reportar(datos: Reportado, contexto: Contexto) -> Dibujo:
    usuario = datos["usuario"]
    yield exito(f"Reporte enviado, con el chat reciente entre {usuario} y tú. No se le avisa.")
    contexto.consejo = f"Para que no te moleste más: `bloquear {usuario}`"


@pintor(CHARLA)
def charla(datos: Charla, contexto: Contexto) -> Dibujo:
    if not datos["mensajes"]:
        yield "Nadie ha dicho nada en tu sala o tu batalla."
    for linea in datos["mensajes"]:
        yield dicho(linea["de"], linea["texto"], contexto)


@palabras("bloqueado", BLOQUEADOS)
def los_bloqueados(datos: Bloqueados, contexto: Contexto) -> Palabras:
    return datos["bloqueados"]
