from django.urls import path

from integrations.interactions import pages
from integrations.interactions.responses import receive_response
from integrations.web_api.endpoint import call_method
from integrations.web_api.files import receive_file
from integrations.webhooks.endpoint import receive

urlpatterns = [
    path("hooks/<str:secret>", receive, name="webhook"),
    path("slack/api/<str:name>", call_method),
    path("slack/uploads/<str:secret>", receive_file, name="slack-upload"),
    path("slack/responses/<str:token>", receive_response, name="slack-response"),
    path("settings/commands", pages.overview, name="slash-commands"),
    path("settings/commands/<int:command_id>/remove", pages.remove, name="remove-slash-command"),
]
