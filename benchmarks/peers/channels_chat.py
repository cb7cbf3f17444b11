"""A Django Channels room, as in its tutorial, but with each event encoded once by its sender."""

import os

import django
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import BaseChannelLayer
from django.conf import settings
from django.utils.module_loading import import_string

LAYERS = {
    "Channels (core layer)": "channels_redis.core.RedisChannelLayer",
    "Channels (pub/sub layer)": "channels_redis.pubsub.RedisPubSubChannelLayer",
}
GROUP = "room"


def layer_config(redis_url: str) -> dict[str, object]:
    # redis-py's default timeout would cut the layer's blocking reads.
    return {"hosts": [{"address": redis_url, "socket_timeout": None, "max_connections": 10_000}]}


def layer(backend: str, redis_url: str) -> BaseChannelLayer:
    return import_string(backend)(**layer_config(redis_url))


class Room(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.channel_layer.group_add(GROUP, self.channel_name)
        await self.accept()
        await self.send(text_data='{"type":"ready"}')

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(GROUP, self.channel_name)

    async def chat_message(self, event: dict[str, str]) -> None:
        await self.send(text_data=event["json"])


async def application(scope: dict, receive: object, send: object) -> None:
    if not settings.configured:
        default = {"BACKEND": os.environ["LAYER"], "CONFIG": layer_config(os.environ["REDIS_URL"])}
        settings.configure(CHANNEL_LAYERS={"default": default})
        django.setup()
    if scope["type"] == "websocket":
        await Room()(scope, receive, send)
    elif scope["type"] == "http":
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})
