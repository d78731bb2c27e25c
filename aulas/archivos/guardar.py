"""`aulas.dat`, into the database. It adds and changes: a record that is missing removes nothing.

Another server's file only adds. It changes no group, student or setting that is here already.
"""

from collections.abc import Iterator

from django.utils import timezone

from aulas import grupos, inscripcion
from aulas.archivos import exportar, tareas
from aulas.archivos.esquemas import (
    Ajustes,
    AlumnoEscrito,
    Documento,
    GrupoEscrito,
    SacadoEscrito,
    TemporadaEscrita,
)
from aulas.models import (
    Alumno,
    Bloqueo,
    Docente,
    Grupo,
    Integrante,
    Marca,
    NombreAnterior,
    Tarea,
    Temporada,
)
from aulas.tareas import cumplimiento
from batallas.models import Resultado
from entrenadores import cuentas, vigencia
from entrenadores.archivos.citas import Cita, Cuentas
from entrenadores.models import Entrenador
from nucleo.archivos import Informe, Origen
from nucleo.nombres import citar, plegar

_TAL_CUAL = (
    *("nombre", "apellidos", "matriculado_como"),
    *("silenciado", "oculto", "usuario_pendiente"),
)


def guardar(documento: Documento, informe: Informe) -> None:
    _Carga(informe).guardar(documento)


def _poner_tarjeta(alumno: Alumno, escrito: AlumnoEscrito) -> None:
    """An older copy of the file does not make a card work again."""
    if escrito.tarjeta == alumno.tarjeta:
        alumno.tarjeta_usada |= escrito.tarjeta_usada
        return
    alumno.tarjeta, alumno.tarjeta_usada = escrito.tarjeta, escrito.tarjeta_usada
    # Format 1 does not say which password a card goes with.
    vigente = escrito.tarjeta and cuentas.resumir(alumno.entrenador.password)
    alumno.tarjeta_clave = escrito.tarjeta_clave or vigente


class _Carga:
    def __init__(self, informe: Informe) -> None:
        self.informe, self.cuentas = informe, Cuentas()
        self.propio = informe.origen is not Origen.AJENO
        # By folded name. One that this file renames answers to both.
        self.grupos = {grupo.plegado: grupo for grupo in Grupo.objects.all()} if self.propio else {}

    def guardar(self, documento: Documento) -> None:
        inscripcion_de_antes = inscripcion.vigente()
        for cita in documento.docentes:
            self._docente(cita)
        for grupo in documento.grupos:
            self._grupo(grupo)
        for alumno in documento.alumnos:
            self._alumno(alumno)
        for sacado in documento.sacados:
            self._sacado(sacado)
        for nombres in documento.nombres_anteriores:
            for id in self._ids("nombres anteriores", nombres):
                for usuario in set(nombres.antes) - self.cuentas.por_nombre.keys():
                    NombreAnterior.objects.get_or_create(pk=usuario, defaults={"entrenador_id": id})
        for bloqueos in documento.bloqueos:
            for id in self._ids("bloqueos", bloqueos):
                for otro in set(self._ids("bloqueos", *bloqueos.bloquea)) - {id}:
                    _, nuevo = Bloqueo.objects.get_or_create(entrenador_id=id, bloqueado_id=otro)
                    self._contar(f"bloqueo de {self.cuentas.nombres[id]}", nuevo)
        for temporada in documento.temporadas:
            self._temporada(temporada)
        if self.propio:
            self._inscripcion(documento.ajustes, inscripcion_de_antes)
            self._anuladas(documento)
        self._tareas(documento.tareas)

    def _tareas(self, escritas: list[tareas.TareaEscrita]) -> None:
        pares = ((e, self._su_grupo(f"tarea {citar(e.titulo)}", e.grupo)) for e in escritas)
        tareas.guardar([(escrita, grupo) for escrita, grupo in pares if grupo], self.informe)
        # A task or a student may be new, and `trainers.dat` may be a moment behind the logs.
        for tarea in Tarea.objects.filter(grupo__in=self.grupos.values()):
            cumplimiento.repasar(tarea)

    def _ids(self, donde: str, *citas: Cita) -> list[int]:
        return [id for cita in citas if (id := self.cuentas.resolver(cita, donde, self.informe))]

    def _contar(self, que: str, nuevo: bool) -> None:
        self.informe.comparar(que, None if nuevo else {}, {})

    def _inscripcion(self, ajustes: Ajustes, antes: inscripcion.Modo) -> None:
        """A file states the mode in force even if nobody chose it. Changing that is a choice."""
        modo, ahora = ajustes.inscripcion, inscripcion.vigente()
        elige = ajustes.inscripcion_elegida or modo not in (antes, ahora)
        if modo and elige and modo != inscripcion.elegida():
            self.informe.cambio("inscripción", modo)
            inscripcion.fijar(None, inscripcion.Modo(modo))
        elif ahora not in (antes, modo):
            self.informe.aviso("inscripción", inscripcion.AVISO)

    def _anuladas(self, documento: Documento) -> None:
        if self.informe.origen is Origen.RECONSTRUCCION:  # An edit could not take back their Elo.
            Resultado.objects.filter(batalla__in=documento.ajustes.anuladas).update(anulada=True)

    def _docente(self, cita: Cita) -> list[int]:
        ids = self._ids("docentes", cita)
        for id in ids:
            if Docente.objects.get_or_create(entrenador_id=id)[1]:
                self.informe.alta(f"docente {self.cuentas.nombres[id]}")
                self._quitar_la_clave(Entrenador.objects.get(pk=id))
        return ids

    def _quitar_la_clave(self, cuenta: Entrenador) -> None:
        """As `docente` does, though a file cannot give the new password."""
        if self.informe.origen is not Origen.RECONSTRUCCION and not cuenta.is_superuser:
            vigencia.cambiar_de_manos(cuenta)
            self.informe.aviso(
                f"docente {cuenta}",
                f"pierde su clave y sus sesiones. Ponle otra con: changepassword {cuenta}",
            )

    def _grupo(self, escrito: GrupoEscrito) -> None:
        donde = f"grupo {citar(escrito.nombre)}"
        tocayo = grupos.con_nombre(escrito.nombre)
        grupo = grupos.con_codigo(escrito.codigo or "") or (tocayo if self.propio else None)
        if tocayo not in (None, grupo):
            self.informe.problema(donde, "ya hay otro con ese nombre y otro código. Cámbiaselo.")
            return
        antes = {"nombre": grupo.nombre, "codigo": grupo.codigo} if grupo else None
        if grupo is None or self.propio:
            grupo = grupo or Grupo(codigo=grupos.codigo_libre())
            grupo.nombre, grupo.plegado = escrito.nombre, plegar(escrito.nombre)
            grupo.codigo = escrito.codigo or grupo.codigo
        if self.informe.comparar(donde, antes, {"nombre": grupo.nombre, "codigo": grupo.codigo}):
            grupo.save()
        if antes is None or self.propio:
            grupo.docentes.add(*(id for cita in escrito.docentes for id in self._docente(cita)))
        self.grupos[plegar(escrito.nombre)] = grupo

    def _su_grupo(self, donde: str, nombre: str) -> Grupo | None:
        if (grupo := self.grupos.get(plegar(nombre))) is None:
            self.informe.problema(donde, f"su grupo, {citar(nombre)}, no está en «grupos».")
        return grupo

    def _alumno(self, escrito: AlumnoEscrito) -> None:
        donde = f"alumno {citar(escrito.usuario)}"
        grupo, ids = self._su_grupo(donde, escrito.grupo), self._ids("alumnos", escrito)
        if grupo is None or not ids:
            return
        actual = Alumno.objects.filter(pk=ids[0]).select_related("grupo", "matriculado_en").first()
        if actual and actual.grupo is None:  # An old copy must not bring an erased name back.
            self.informe.aviso(donde, "se omite, porque lo sacaron de su grupo. Readmítelo antes.")
            return
        antes = exportar.campos_de(actual) if actual else None
        alumno = actual or Alumno(entrenador_id=ids[0])
        if actual is None or self.propio:
            movido = actual and actual.grupo != grupo and escrito.desde in (None, actual.desde)
            alumno.grupo = grupo
            alumno.desde = timezone.now() if movido else escrito.desde or alumno.desde
            alumno.matriculado_en = self.grupos.get(plegar(escrito.matriculado_en or ""))
            for campo in _TAL_CUAL:
                setattr(alumno, campo, getattr(escrito, campo))
            _poner_tarjeta(alumno, escrito)
            if alumno.apellidos not in alumno.nombre:  # An edit changed the name alone.
                alumno.apellidos = ""
        # The report goes to the server's log and the admin, where no real name belongs.
        if antes != exportar.campos_de(alumno):
            (self.informe.cambio if actual else self.informe.alta)(donde)
            alumno.save()
        else:
            self.informe.igual()

    def _sacado(self, escrito: SacadoEscrito) -> None:
        """Only a rebuild or an import brings one. Taking a student out is the teacher's page's."""
        for id in self._ids("sacados", escrito):
            campos = escrito.model_dump(exclude={"usuario", "identidad", "grupo"})
            campos["sacado_de"] = self.grupos.get(plegar(escrito.grupo or ""))
            _, nuevo = Alumno.objects.get_or_create(pk=id, defaults=campos)
            self._contar(f"sacado {self.cuentas.nombres[id]}", nuevo)

    def _temporada(self, escrita: TemporadaEscrita) -> None:
        donde = f"temporada {citar(escrita.nombre)}"
        grupo = self._su_grupo(donde, escrita.grupo) if escrita.grupo else None
        if escrita.grupo and grupo is None:
            return
        temporada, nueva = Temporada.objects.get_or_create(
            cierre=escrita.cierre, grupo=grupo, defaults={"nombre": escrita.nombre}
        )
        self._contar(donde, nueva)
        if nueva:  # A file cannot change a closed season.
            Marca.objects.bulk_create(
                Marca(
                    temporada=temporada,
                    entrenador_id=self.cuentas.resolver(marca, donde, self.informe)
                    if marca.usuario != "?"
                    else None,
                    **marca.model_dump(exclude={"usuario", "identidad"}),
                )
                for marca in escrita.clasificacion
            )
            Integrante.objects.bulk_create(self._integrantes(temporada, escrita, donde))

    def _integrantes(
        self, temporada: Temporada, escrita: TemporadaEscrita, donde: str
    ) -> Iterator[Integrante]:
        if escrita.integrantes is None:
            yield from _integrantes_de_hoy(temporada)
        for uno in escrita.integrantes or ():
            for id in self._ids(donde, uno):
                yield Integrante(
                    temporada=temporada,
                    entrenador_id=id,
                    grupo=self.grupos.get(plegar(uno.grupo or "")),
                    nombre_del_grupo=uno.nombre_del_grupo or "",
                    desde=uno.desde,
                    nombre=uno.nombre,
                    apellidos=uno.apellidos,
                )


def _integrantes_de_hoy(temporada: Temporada) -> Iterator[Integrante]:
    """Format 1 kept no names with a season, so today's stand in."""
    ids = set(temporada.marcas.exclude(entrenador=None).values_list("entrenador", flat=True))
    alumnos = Alumno.objects.select_related("grupo").in_bulk(ids)
    for id in sorted(ids):
        alumno = alumnos.get(id)
        grupo = temporada.grupo or (alumno.grupo if alumno else None)
        yield Integrante(
            temporada=temporada,
            entrenador_id=id,
            grupo=grupo,
            nombre_del_grupo=grupo.nombre if grupo else "",
            nombre=alumno.nombre if alumno else "",
        )
