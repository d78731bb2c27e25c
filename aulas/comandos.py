import math
from datetime import datetime, timedelta

from django.utils import timezone

from academia import dia
from academia.problemas import progreso
from academia.ruta import intentos
from aulas import grupos, inscripcion
from aulas.models import Tarea
from aulas.moderacion import bloqueos, charla, reportes
from aulas.tareas import cuadro
from entrenadores import cuentas, hechos
from entrenadores.models import Entrenador
from nucleo.comandos import Sesion, comando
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
from nucleo.mensajes.tareas import HOY, TAREAS, Hoy, Tareas

GRUPO = "Clase y convivencia"
_UNA_SEMANA = timedelta(days=7)


@comando(
    "hoy",
    responde=HOY,
    ayuda="Muestra lo que hay para hoy: tus tareas, el problema del día y la ruta.",
    grupo="General",
    lectura=True,
)
def hoy(sesion: Sesion) -> Hoy:
    id, ahora, fecha = sesion.entrenador_id, timezone.now(), dia.hoy()
    desde = hechos.principio_de(fecha - _UNA_SEMANA)
    suyas = cuadro.del_alumno(id, desde)
    plazos = [datetime.fromisoformat(t["vence"]) for t in suyas if t["estado"] == "pendiente"]
    cambio = min([hechos.principio_de(fecha + timedelta(days=1)), *plazos])
    return {
        "dia": fecha.isoformat(),
        "tareas": suyas,
        "hay_anteriores": Tarea.objects.filter(grupo__alumnos=id, vence__lt=desde).exists(),
        "problema": progreso.del_dia(id),
        "ruta": intentos.de_hoy(id),
        "cambia_en": max(1, math.ceil((cambio - ahora).total_seconds())),
    }


@comando(
    "tareas",
    responde=TAREAS,
    ayuda="Lista las tareas que puso tu docente, cómo vas y cómo empezar cada una.",
    grupo=GRUPO,
    lectura=True,
)
def tareas(sesion: Sesion) -> Tareas:
    return {"dia": dia.hoy().isoformat(), "tareas": cuadro.del_alumno(sesion.entrenador_id)}


@comando(
    "unirse_grupo <codigo>",
    responde=UNIRSE_GRUPO,
    ayuda="Entra en el grupo de tu clase. Su docente podrá moderar tu cuenta y cambiar tu clave.",
    grupo=GRUPO,
    ejemplo="unirse_grupo K7MP2XQD",
    resto=True,
)
def unirse_grupo(sesion: Sesion, codigo: str) -> EnUnGrupo:
    grupo = inscripcion.grupo_del_codigo(codigo)
    grupos.unirse(Entrenador.objects.get(pk=sesion.entrenador_id), grupo)
    return {"grupo": grupo.nombre}


@comando(
    "bloquear <usuario>",
    responde=BLOQUEAR,
    ayuda="Deja de recibir sus mensajes, retos y ofertas, y de encontrarlo al buscar rival.",
    grupo=GRUPO,
    ejemplo="bloquear luis",
    completa=("usuario",),
)
def bloquear(sesion: Sesion, usuario: str) -> BloqueoCambiado:
    otro = cuentas.buscar(usuario)
    bloqueos.bloquear(sesion, otro)
    return {"usuario": otro.username, "bloqueados": bloqueos.de(sesion.entrenador_id)}


@comando(
    "desbloquear <usuario>",
    responde=DESBLOQUEAR,
    ayuda="Quita un bloqueo.",
    grupo=GRUPO,
    ejemplo="desbloquear luis",
    completa=("bloqueado",),
)
def desbloquear(sesion: Sesion, usuario: str) -> BloqueoCambiado:
    otro = cuentas.buscar(usuario)
    bloqueos.desbloquear(sesion.entrenador_id, otro)
    return {"usuario": otro.username, "bloqueados": bloqueos.de(sesion.entrenador_id)}


@comando(
    "bloqueados", responde=BLOQUEADOS, ayuda="Lista a quienes bloqueas.", grupo=GRUPO, lectura=True
)
def bloqueados(sesion: Sesion) -> Bloqueados:
    return {"bloqueados": bloqueos.de(sesion.entrenador_id)}


@comando(
    "reportar <usuario> <motivo>",
    responde=REPORTAR,
    ayuda="Avisa a tu docente, o a quien administra, de que alguien molesta o hace trampa.",
    grupo=GRUPO,
    ejemplo="reportar luis me insulta en el chat",
    completa=("usuario", ""),
    resto=True,
)
def reportar(sesion: Sesion, usuario: str, motivo: str) -> Reportado:
    otro = cuentas.buscar(usuario)
    reporte = reportes.reportar(sesion.entrenador_id, otro, motivo)
    return {"usuario": otro.username, "id_reporte": reporte.pk}


@comando(
    "charla",
    responde=CHARLA,
    ayuda="Muestra lo último que has hablado con quien está en tu sala o en tu batalla.",
    grupo="Salas",
    lectura=True,
)
def ver_charla(sesion: Sesion) -> Charla:
    return {"mensajes": charla.reciente(sesion.entrenador_id)}
