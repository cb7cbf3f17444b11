from django.urls import path

from ops import pages

urlpatterns = [
    path("healthz", pages.health, name="healthz"),
    path("metrics", pages.metrics, name="metrics"),
]
