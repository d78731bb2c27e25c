from django.urls import path

from batallas.web import views

app_name = "batallas"
urlpatterns = [
    path("", views.indice, name="indice"),
    path("<int:batalla_id>/", views.batalla, name="batalla"),
    path("<int:batalla_id>/cronica.json", views.cronica, name="cronica"),
]
