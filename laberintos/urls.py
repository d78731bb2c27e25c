from django.urls import URLPattern

app_name = "laberintos"
urlpatterns: list[URLPattern] = []
