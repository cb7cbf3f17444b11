from django.urls import path

from vk_pipeline.incoming.callback import callback

urlpatterns = [path("vk/callback", callback, name="vk-callback")]
