from typing import Any

from django.contrib import admin
from django.contrib.auth.views import PasswordChangeView
from django.http import HttpRequest
from django.urls import reverse

from entrenadores.admin_acceso import FormularioDeClavePropia, FormularioDeEntrada
from pokebatalla.archivos import pagina as archivos

# The index is laid out by task, not by app. Any other app follows these with its own section.
_SECCIONES = {
    "Catálogo": ("Especie", "Movimiento", "Efectividad", "TipoDeSobre"),
    "Jugadores": ("Entrenador", "Pokemon", "Equipo", "Sobre", "Apunte", "Intercambio", "Group"),
    "Batallas": ("EnCurso", "Resultado", "Nodo", "Ajustes"),
}
_REPARTIDAS = ("entrenadores", "sobres", "batallas", "auth")


class Sitio(admin.AdminSite):
    site_header = site_title = "Pokebatalla"
    index_title = "Administración"
    login_form = FormularioDeEntrada

    def get_urls(self) -> list[Any]:
        return [*archivos.rutas(self), *super().get_urls()]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        contexto = super().each_context(request)
        if contexto["has_permission"]:
            contexto["ediciones_con_notas"] = archivos.ediciones_con_notas
        return contexto

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        aplicaciones = super().get_app_list(request, app_label)
        sueltos = {
            modelo["object_name"]: modelo
            for aplicacion in aplicaciones
            if aplicacion["app_label"] in _REPARTIDAS
            for modelo in aplicacion["models"]
        }
        if "Efectividad" in sueltos:
            sueltos["Efectividad"].update(admin_url=reverse("admin:tabla_de_tipos"), add_url=None)
        if app_label:
            return aplicaciones
        secciones = []
        for numero, (titulo, nombres) in enumerate(_SECCIONES.items()):
            if modelos := [sueltos.pop(nombre) for nombre in nombres if nombre in sueltos]:
                seccion = {"name": titulo, "app_label": f"seccion{numero}", "models": modelos}
                secciones.append({**seccion, "app_url": modelos[0]["admin_url"]})
        for aplicacion in aplicaciones:
            if aplicacion["app_label"] in _REPARTIDAS:
                aplicacion["models"] = [m for m in aplicacion["models"] if m in sueltos.values()]
        secciones += [aplicacion for aplicacion in aplicaciones if aplicacion["models"]]
        return secciones + archivos.seccion_del_indice(request)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        request.current_app = self.name
        return PasswordChangeView.as_view(
            form_class=FormularioDeClavePropia,
            success_url=reverse("admin:password_change_done"),
            extra_context={**self.each_context(request), **(extra_context or {})},
        )(request)
