from django.urls import path

from retention import pages

urlpatterns = [path("settings/history", pages.history_settings, name="history-settings")]
