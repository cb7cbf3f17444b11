from django.urls import path

from delayed import pages

urlpatterns = [
    path("scheduled", pages.scheduled, name="scheduled"),
    path("scheduled/week", pages.scheduled, name="scheduled-week"),
]
