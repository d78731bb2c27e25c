from django.urls import URLPattern

app_name = "duelos"
urlpatterns: list[URLPattern] = []
