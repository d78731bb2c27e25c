from django.urls import path

from torneos.web import views

app_name = "torneos"
urlpatterns = [
    path("", views.indice, name="indice"),
    path("<int:torneo_id>/", views.proyector, name="torneo"),
]
