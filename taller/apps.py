from django.apps import AppConfig


class TallerConfig(AppConfig):
    name = "taller"
