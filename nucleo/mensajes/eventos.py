"""Every event that a client can be given. Comparing `evento["evento"]` narrows the union."""

from nucleo.mensajes import (
    analisis,
    batalla,
    coleccion,
    cuenta,
    general,
    mirar,
    rivales,
    salas,
    torneos,
)

Evento = (
    batalla.EventoInicio
    | batalla.EventoTurno
    | batalla.EventoEstado
    | batalla.EventoFin
    | batalla.EventoReloj
    | batalla.EventoAusente
    | batalla.EventoRegreso
    | mirar.EventoEspectador
    | mirar.EventoCronica
    | salas.EventoSala
    | salas.EventoMensaje
    | rivales.EventoReto
    | torneos.EventoTorneo
    | analisis.EventoAnalisis
    | coleccion.EventoIntercambio
    | general.EventoNovedad
    | cuenta.EventoDesplazado
    | cuenta.EventoReconectado
    | cuenta.EventoSinSesion
)
