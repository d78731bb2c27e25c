"""What only an administrator sees: every report, and every teacher's acts. The rest is /aulas/."""

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html_join

from aulas.models import Acto, Reporte
from aulas.moderacion import charla
from nucleo.web.admin import Consulta


@admin.register(Reporte)
class Reportes(Consulta[Reporte]):
    list_display = ["fecha", "de", "contra", "motivo"]
    list_select_related = ["de", "contra"]
    search_fields = ["de__username", "contra__username"]
    detalles = ["chat"]

    @admin.display(description="chat entre los dos")
    def chat(self, reporte: Reporte) -> str:
        dichos = ((dicho.de, dicho.texto) for dicho in charla.alrededor_de(reporte))
        return format_html_join("", "<p><b>{}:</b> {}</p>", dichos) or "No queda ninguno."

    def has_delete_permission(self, request: HttpRequest, obj: Reporte | None = None) -> bool:
        return request.user.has_perm("aulas.delete_reporte")


@admin.register(Acto)
class Actos(Consulta[Acto]):
    list_display = ["fecha", "autor", "grupo", "texto"]
    list_select_related = ["grupo"]
    search_fields = ["autor"]
