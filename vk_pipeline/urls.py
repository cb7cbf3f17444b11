from django.urls import path

from vk_pipeline.desk import pages
from vk_pipeline.incoming.callback import callback

urlpatterns = [
    path("vk/callback", callback, name="vk-callback"),
    path("chats/<int:chat_id>/desk", pages.desk, name="vk-desk"),
    path("files/<int:chat_id>/vk/<int:thread>", pages.picture, name="vk-picture"),
]
