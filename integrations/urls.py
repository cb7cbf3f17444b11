from django.urls import path

from integrations.web_api.endpoint import call_method
from integrations.web_api.files import receive_file
from integrations.webhooks.endpoint import receive

urlpatterns = [
    path("hooks/<str:secret>", receive, name="webhook"),
    path("slack/api/<str:name>", call_method),
    path("slack/uploads/<str:secret>", receive_file, name="slack-upload"),
]
