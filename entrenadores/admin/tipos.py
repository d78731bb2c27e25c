"""The type chart, as a grid and as a list."""

from itertools import product

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from entrenadores.fichas import TIPOS
from entrenadores.models import Efectividad
from nucleo.web.admin import Base, escribir

_NEUTRO = 1.0
_OPCIONES = {"2.0": "2", "1.0": "·", "0.5": "½"}


@admin.register(Efectividad)
class TablaDeTipos(Base[Efectividad]):
    change_list_template = "entrenadores/admin/lista_de_tipos.html"
    list_display = ["ataca", "defiende", "factor"]
    list_editable = ["factor"]
    list_filter = ["factor", "ataca", "defiende"]
    search_fields = ["ataca", "defiende"]

    def get_urls(self) -> list[URLPattern]:
        vista = self.admin_site.admin_view(lambda r: escribir(r, lambda: self._cuadricula(r)))
        return [path("cuadricula/", vista, name="tabla_de_tipos"), *super().get_urls()]

    def _cuadricula(self, request: HttpRequest) -> HttpResponse:
        editable, enviada = self.has_change_permission(request), request.method == "POST"
        if not (editable or (self.has_view_permission(request) and not enviada)):
            raise PermissionDenied
        if enviada:
            self._guardar(request)
            return HttpResponseRedirect(request.path)
        factores = {(c.ataca, c.defiende): c.factor for c in Efectividad.objects.all()}
        filas = [(a, [(d, str(factores.get((a, d), _NEUTRO))) for d in TIPOS]) for a in TIPOS]
        contexto = {
            **self.admin_site.each_context(request),
            "title": "Tabla de tipos",
            "tipos": TIPOS,
            "opciones": _OPCIONES.items(),
            "filas": filas,
            "editable": editable,
        }
        return TemplateResponse(request, "entrenadores/admin/cuadricula.html", contexto)

    def _guardar(self, request: HttpRequest) -> None:
        """Each cell comes with the value that the page showed, so only those edited are written."""
        cambios = {}
        for ataca, defiende in product(TIPOS, TIPOS):
            factor = request.POST.get(f"{ataca}-{defiende}")
            if factor is None or factor == request.POST.get(f"initial-{ataca}-{defiende}"):
                continue
            if factor not in _OPCIONES:
                aviso = f"No se guardó nada: {ataca} contra {defiende} debe valer 2, 1 o 0.5."
                self.message_user(request, aviso, messages.ERROR)
                return
            cambios[ataca, defiende] = float(factor)
        for (ataca, defiende), valor in cambios.items():
            celda, _ = Efectividad.objects.update_or_create(
                ataca=ataca, defiende=defiende, defaults={"factor": valor}
            )
            self.log_change(request, celda, "Cambiado en la cuadrícula.")
        self.message_user(request, f"Casillas guardadas: {len(cambios)}.")
