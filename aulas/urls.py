from django.urls import include, path

from aulas.web import acceso, alumno, carnes, clase, curso, indice, matricula, red, reportes, torneo

app_name = "aulas"
_DEL_GRUPO = [
    path("", clase.clase, name="clase"),
    path("proyectar/", clase.proyectar, name="proyectar"),
    path("mover", clase.mover, name="mover"),
    path("sacar", clase.sacar, name="sacar"),
    path("usuarios", clase.inventar_usuarios, name="usuarios"),
    path("reportes/", reportes.todos, name="reportes"),
    path("reportes/<int:reporte_id>/atender", reportes.marcar, {"atendido": True}, name="atender"),
    path("reportes/<int:reporte_id>/reabrir", reportes.marcar, {"atendido": False}, name="reabrir"),
    path("matricular/", matricula.matricular, name="matricular"),
    path("matricular/confirmar", matricula.confirmar, name="confirmar"),
    path("tarjetas", carnes.imprimir, name="tarjetas"),
    path("alumnos/<int:alumno_id>/", alumno.alumno, name="alumno"),
    path("alumnos/<int:alumno_id>/anulacion/", alumno.anulacion, name="anulacion"),
    path("alumnos/<int:alumno_id>/<slug:accion>", alumno.moderar, name="moderar"),
    path("organizar", torneo.organizar, name="organizar"),
    path("torneos/<int:torneo_id>/", torneo.torneo, name="torneo"),
    path("torneos/<int:torneo_id>/<slug:accion>", torneo.dirigir, name="dirigir"),
    path("curso/", curso.curso, name="curso"),
    path("curso/borrar", curso.borrar, name="borrar"),
    path("curso/<slug:accion>", curso.ajustar, name="ajustar"),
    path("resultados.<slug:formato>", curso.descargar, name="resultados"),
    path("clasificacion/", curso.clasificacion, name="clasificacion"),
    path("temporadas/<int:temporada_id>/", curso.temporada, name="temporada"),
    path("temporadas/<int:temporada_id>.<slug:formato>", curso.descargar, name="resultados_de"),
]
urlpatterns = [
    path("", indice.indice, name="indice"),
    path("entrar/", acceso.entrar, name="entrar"),
    path("salir", acceso.salir, name="salir"),
    path("red/", red.red, name="red"),
    path("red/elegir", red.elegir, name="elegir_direccion"),
    path("torneos/<int:torneo_id>/nombres", clase.nombres_de_pila, name="nombres_de_pila"),
    path("crear", indice.crear_grupo, name="crear"),
    path("inscripcion", indice.fijar_inscripcion, name="inscripcion"),
    path("<int:grupo_id>/", include(_DEL_GRUPO)),
]
