"""`torneos.dat`, into the database. It adds whole tournaments, and changes only a name."""

from datetime import datetime

from django.utils import timezone

from batallas.models import Participacion
from entrenadores.archivos.citas import Cita, Cuentas
from nucleo.archivos import Informe, Origen
from nucleo.archivos.base import Ids, lotes
from torneos.archivos import exportar
from torneos.archivos.esquemas import InscritoEscrito, TorneoEscrito
from torneos.models import Cruce, Inscrito, Torneo
from torneos.reglas.cuadro import Estado, Fase, Motivo, Pausa

_CONDUCTA = {"falto_uno", "falto_otro", "regalado"}  # Format 1 lacks them.


def guardar(leidos: list[TorneoEscrito], informe: Informe) -> None:
    propio, cuentas, ids = informe.origen is not Origen.AJENO, Cuentas(), Ids(Torneo)
    por_id = Torneo.objects.select_related("organizador").in_bulk()
    por_identidad = {torneo.identidad: torneo for torneo in por_id.values()}
    for escrito in leidos if propio else ():
        ids.apartar(escrito.id)
    for escrito in leidos:
        donde = f"torneo {escrito.id}"
        conocido = por_identidad.get(escrito.identidad or "")
        if conocido and propio:
            _editar(conocido, escrito, informe)
        elif conocido:
            informe.igual()
        elif escrito.identidad is None:
            informe.problema(donde, "le falta su identidad. Uno nuevo se hace con crear_torneo.")
        elif not (propio or escrito.estado.cerrado):
            informe.omitir(donde, "se omite, porque aún no había terminado en su servidor.")
        else:
            id = escrito.id if propio and escrito.id not in por_id else ids.nuevo()
            por_identidad[escrito.identidad] = _crear(id, escrito, cuentas, informe)
            informe.alta(f"torneo {id}")
    if informe.se_guarda:
        ids.fijar()


def _editar(torneo: Torneo, escrito: TorneoEscrito, informe: Informe) -> None:
    donde = f"torneo {torneo.pk}"
    if informe.comparar(donde, {"nombre": torneo.nombre}, {"nombre": escrito.nombre}):
        torneo.anotar(nombre=escrito.nombre)
    if not torneo.cerrado:  # It may have moved on since the file was written.
        return
    (registro,) = exportar.registros(Torneo.objects.filter(pk=torneo.pk))
    guardado = TorneoEscrito.model_validate(registro)
    sin_conducta = {"cruces": {"__all__": _CONDUCTA}}
    if escrito.model_dump(exclude=sin_conducta) != guardado.model_dump(exclude=sin_conducta):
        informe.aviso(
            donde, "aquí solo se cambia su nombre. Un resultado se cambia con corregir_torneo."
        )


def _crear(id: int, escrito: TorneoEscrito, cuentas: Cuentas, informe: Informe) -> Torneo:
    def cuenta_de(cita: Cita | InscritoEscrito | None) -> int | None:
        if cita is None or cita.usuario is None:
            return None
        suya = Cita(usuario=cita.usuario, identidad=cita.identidad)
        return cuentas.resolver(suya, f"torneo {escrito.id}", informe)

    # Its running battles are gone, and nobody knows that it is back: its organiser resumes it.
    corria = escrito.estado is Estado.EN_CURSO
    pausado = corria or escrito.estado is Estado.PAUSADO
    a_medias = any(cruce.motivo is None for cruce in escrito.cruces)
    desde: datetime = timezone.now() if corria else escrito.desde
    torneo = Torneo.objects.create(
        id=id,
        organizador_id=cuenta_de(escrito.organizador),
        # Another server's group is not ours, whatever its name.
        grupo="" if informe.origen is Origen.AJENO else escrito.grupo or "",
        estado=Estado.PAUSADO if corria else escrito.estado,
        pausado_por=Pausa.ORGANIZADOR if pausado else "",
        parar=pausado and escrito.liga and a_medias,
        desde=desde,
        cerrado=desde if escrito.estado.cerrado else None,
        **escrito.model_dump(
            include={"identidad", "nombre", "sistema", "variante", "rondas", "minutos"}
            | {"tiempo_turno", "pausa", "limite", "liga", "creado", "hasta"}
        ),
    )
    inscritos = Inscrito.objects.bulk_create(
        Inscrito(
            torneo=torneo,
            entrenador_id=cuenta_de(inscrito),
            siembra=inscrito.siembra,
            fecha=escrito.creado,
            volvio_en=len(escrito.cruces),  # The file does not say who came back after two misses.
            **inscrito.model_dump(include={"plaza", "puesto", "desempate", "podio"}),
        )
        for inscrito in escrito.inscritos
    )
    _crear_los_cruces(torneo, escrito, {inscrito.siembra: inscrito for inscrito in inscritos})
    return torneo


def _crear_los_cruces(torneo: Torneo, escrito: TorneoEscrito, lados: dict[int, Inscrito]) -> None:
    # An id names our battle only if those who are here played it.
    jugadas = {
        jugada
        for lote in lotes([cruce.batalla for cruce in escrito.cruces if cruce.batalla], 500)
        for jugada in Participacion.objects.filter(batalla__in=lote).values_list(
            "batalla", "entrenador"
        )
    }
    cruces = []
    for numero, cruce in enumerate(escrito.cruces, 1):
        motivo = cruce.motivo or (Motivo.INTERRUMPIDO if torneo.cerrado else None)
        cuentas = [lados[s].entrenador_id for s in (cruce.uno, cruce.otro) if s]
        suyas = [(cruce.batalla, cuenta) in jugadas for cuenta in cuentas if cuenta]
        cruces.append(
            Cruce(
                torneo=torneo,
                numero=numero,
                ronda=cruce.ronda,
                mesa=cruce.mesa,
                uno=lados[cruce.uno],
                otro=lados.get(cruce.otro or 0),
                ganador=lados.get(cruce.gana or 0),
                fase=Fase.TERMINADO if motivo else Fase.PENDIENTE,
                motivo=motivo or "",
                desde=torneo.desde,
                batalla_id=cruce.batalla if motivo and suyas and all(suyas) else None,
                **cruce.model_dump(include=_CONDUCTA),
            )
        )
    Cruce.objects.bulk_create(cruces, batch_size=500)
