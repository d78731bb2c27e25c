"""Enrolling a list from the browser."""

import re
from collections.abc import Callable
from typing import Any

from django import forms
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from aulas import grupos, tarjetas
from aulas.matricula import altas, lista, tabla
from aulas.matricula.columnas import Papel
from aulas.matricula.lista import Correcciones, Lista
from aulas.matricula.tabla import Fila, Hoja, ListaInvalida
from aulas.models import Grupo
from aulas.web import carnes
from aulas.web.acceso import docente_de, para_su_grupo
from nucleo.nombres import limpiar
from nucleo.web.formularios import Envio
from nucleo.web.subidas import subida

_SAL = "aulas.hojas"
_CORRECCION = re.compile("(columna|fila|nombre)-([0-9]{1,4})")
_FILAS_DE_MUESTRA = 3
_CADUCADA = "La vista previa ya no vale. Envía la lista otra vez."


class _DeLista(forms.Form):
    """A new list, or the preview's own with the controls that the teacher has changed."""

    texto = forms.Field(required=False)
    archivo = forms.FileField(required=False, allow_empty_file=True)
    # The sheets' cells go back with the page, so that any node can take the next step.
    lista = forms.CharField(required=False)
    hoja = forms.IntegerField(required=False, min_value=0)
    al_reves = forms.NullBooleanField()
    otra = forms.BooleanField(required=False)

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST, request.FILES)
        clases: dict[str, Callable[[], forms.Field]] = {
            "columna": lambda: forms.ChoiceField(choices=[(p, p) for p in Papel], required=False),
            "fila": forms.NullBooleanField,
            "nombre": lambda: forms.CharField(required=False),
        }
        for campo in request.POST:
            if partes := _CORRECCION.fullmatch(campo):
                self.fields[campo] = clases[partes[1]]()

    def leer(self) -> tuple[list[Hoja], Correcciones]:
        if not self.is_valid():
            raise ListaInvalida(_CADUCADA)
        return self._hojas(), self._correcciones()

    def _hojas(self) -> list[Hoja]:
        datos = self.cleaned_data
        if datos["lista"]:
            try:
                firmadas = signing.loads(datos["lista"], salt=_SAL)
            except signing.BadSignature:
                raise ListaInvalida(_CADUCADA) from None
            return [Hoja([Fila(*fila) for fila in filas], *resto) for filas, *resto in firmadas]
        if datos["archivo"]:  # Before pasted text, which may be left from an earlier try.
            return lista.abrir(datos["archivo"].read(tabla.MAXIMO_DE_BYTES + 1))
        return lista.abrir((datos["texto"] or "").encode())

    def _correcciones(self) -> Correcciones:
        datos, dichas = self.cleaned_data, dict[str, dict[int, Any]](columna={}, fila={}, nombre={})
        for partes in filter(None, map(_CORRECCION.fullmatch, datos)):
            dichas[partes[1]][int(partes[2])] = datos[partes[0]]
        papeles = sorted(dichas["columna"].items())
        return Correcciones(
            hoja=datos["hoja"],
            columnas={p: [n for n, suyo in papeles if suyo == p] for p in Papel if papeles},
            al_reves=datos["al_reves"],
            filas={numero: bool(entra) for numero, entra in dichas["fila"].items()},
            nombres=dichas["nombre"],
        )


@subida(tabla.MAXIMO_DE_BYTES, grupos.es_docente)
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
@para_su_grupo
def matricular(request: HttpRequest, grupo: Grupo) -> HttpResponse:
    """The form, and on POST its preview. Neither changes anything."""
    formulario = _DeLista(request)
    if request.method != "POST" or formulario["otra"].data:
        return _primer_paso(request, grupo, formulario)
    try:
        return _previa(request, grupo, formulario)
    except ListaInvalida as error:
        return _primer_paso(request, grupo, formulario, error)


@subida(tabla.MAXIMO_DE_BYTES, grupos.es_docente)
@sensitive_post_parameters()
@require_POST
@para_su_grupo
def confirmar(request: HttpRequest, grupo: Grupo) -> HttpResponse:
    envio, formulario = Envio.de(request), _DeLista(request)
    semilla = envio.secreto
    try:
        leida = lista.leer(*formulario.leer())
        por_hacer = [] if envio.recibo() else altas.planear(leida, grupo)
        if altas.problemas(leida, por_hacer):
            return _previa(request, grupo, formulario)
        cifradas = altas.cifrar(por_hacer, semilla)

        def accion() -> list[tuple[int, int]]:
            hechas = altas.aplicar(docente_de(request), leida, grupo, cifradas)
            for _, alumno in hechas:
                tarjetas.emitir(alumno, semilla)
            return [(alumno.pk, renglon.fila.numero) for renglon, alumno in hechas]

        filas = envio.una_vez(accion)
    except ListaInvalida as error:
        return _primer_paso(request, grupo, formulario, error)
    claves = {renglon.fila.numero: altas.clave_de(renglon, semilla) for renglon in leida.alumnos}
    return carnes.hoja(request, grupo, semilla, {id: claves[fila] for id, fila in filas})


def _primer_paso(
    request: HttpRequest, grupo: Grupo, formulario: _DeLista, error: ListaInvalida | None = None
) -> HttpResponse:
    contexto = {
        "grupo": grupo,
        "texto": formulario["texto"].data or "",
        "problemas": error.problemas if error else [],
        "maximo": lista.MAXIMO_DE_ALUMNOS,
        "maximo_de_bytes": tabla.MAXIMO_DE_BYTES,
    }
    return render(request, "aulas/matricular.html", contexto, status=400 if error else 200)


def _previa(request: HttpRequest, grupo: Grupo, formulario: _DeLista) -> HttpResponse:
    hojas, correcciones = formulario.leer()
    leida = lista.leer(hojas, correcciones)
    if leida.no_cabe and len(hojas) == 1 and not formulario.cleaned_data["lista"]:
        raise ListaInvalida(leida.problema)
    plazas = [] if leida.no_cabe else altas.planear(leida, grupo)
    renglones = [plaza.renglon for plaza in plazas]
    columnas = _columnas(leida)
    contexto = {
        "grupo": grupo,
        "texto": formulario["texto"].data or "",
        "firmada": formulario.cleaned_data["lista"]
        or signing.dumps(hojas, salt=_SAL, compress=True),
        "hojas": [hoja.nombre for hoja in hojas],
        "lista": leida,
        "correcciones": correcciones,
        "papeles": list(Papel),
        "columnas": columnas,
        "otras_columnas": sum(columna["otra"] for columna in columnas),
        "muestra": _muestra(leida, columnas),
        "nombre_entero": not leida.reparto.papeles[Papel.APELLIDOS],
        "plazas": plazas,
        "nuevas": sum(plaza.nueva for plaza in plazas),
        "fuera": sum(not renglon.entra for renglon in renglones),
        "dudosas": [renglon.fila.numero for renglon in renglones if renglon.duda],
        "malas": [renglon.fila.numero for renglon in renglones if renglon.problema],
    }
    return render(request, "aulas/previa.html", contexto)


def _columnas(leida: Lista) -> list[dict[str, Any]]:
    """Unless there is a doubt, those that are not used are `otra`, and start folded away."""
    columnas, sin_usar = leida.columnas, leida.sin_usar
    return [
        {
            "puesto": puesto,
            "letra": tabla.letra(puesto),
            "cabecera": columnas.cabecera.texto(puesto),
            "papel": (papel := leida.reparto.papel(puesto)),
            "motivo": sin_usar.get(puesto, ""),
            "otra": not (papel or leida.reparto.duda or leida.problema),
        }
        for puesto in range(columnas.ancho)
    ]


def _muestra(leida: Lista, columnas: list[dict[str, Any]]) -> list[list[tuple[str, bool]]]:
    return [
        [(limpiar(renglon.fila.celda(c["puesto"])[:60]), c["otra"]) for c in columnas]
        for renglon in (leida.alumnos or leida.renglones)[:_FILAS_DE_MUESTRA]
    ]
