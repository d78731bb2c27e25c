from django.apps import AppConfig


class AcademiaConfig(AppConfig):
    name = "academia"
