from django.urls import path

from transfer.apidocs.pages import api_docs
from transfer.exporting import pages

urlpatterns = [
    path("api/v1/docs", api_docs, name="api-docs"),
    path("chats/<int:chat_id>/export", pages.export_chat, name="export-chat"),
    path("settings/data", pages.own_data, name="own-data"),
    path("settings/data/export", pages.export_own_data, name="export-own-data"),
]
