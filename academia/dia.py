"""The academy's day, which changes at midnight in the server's time zone."""

from datetime import date

from django.utils import timezone


def hoy() -> date:
    return timezone.localdate(timezone=timezone.get_default_timezone())
