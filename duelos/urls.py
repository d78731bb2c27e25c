from django.urls import path
from django.views.generic import TemplateView

from duelos.reglas.combate import SEGUNDOS_DE_TURNO
from duelos.reglas.elementos import VENCE_A

_PAGINA = TemplateView.as_view(
    template_name="duelos/jugar.html",
    extra_context={"reglas": {"vence_a": VENCE_A, "segundos_de_turno": SEGUNDOS_DE_TURNO}},
)

app_name = "duelos"
urlpatterns = [path("", _PAGINA, name="jugar")]
