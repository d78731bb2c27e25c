from django.urls import path

from laberintos import api_del_editor, paginas

app_name = "laberintos"
urlpatterns = [
    path("", paginas.jugar, name="jugar"),
    path("manifiesto.json", paginas.manifiesto, {"aplicacion": "jugar"}, "manifiesto"),
    path("trabajador.js", paginas.trabajador),
    path("imagenes/<nombre>", paginas.imagen, name="imagen"),
    path("editor/", paginas.editor, name="editor"),
    path(
        "editor/manifiesto.json", paginas.manifiesto, {"aplicacion": "editor"}, "manifiesto_editor"
    ),
    path("editor/api/laberintos", api_del_editor.laberintos),
    path("editor/api/laberintos/<clave>", api_del_editor.laberinto),
    path("editor/api/analizar", api_del_editor.analizar),
    path("editor/api/probar", api_del_editor.probar),
    path("editor/api/imagenes", api_del_editor.subir),
    path("editor/api/importar", api_del_editor.importar),
]
