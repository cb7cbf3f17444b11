"""The three steps of an upload: ask for an address, send the bytes there, name the chat."""

import secrets
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import IO

import msgspec
from django.core.files.base import File
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from chat.errors import Invalid, NotFound
from chat.files import store
from chat.history import file_uses
from chat.history.record import Attachment
from chat.messages import actions
from chat.messages.compose import MAX_FILES, storable
from chat.rooms import access
from chat.rooms.actions import saved_chat
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.limits import throttle
from chat.web.bodies import SMALL_BYTES
from integrations.slack.controls import Json
from integrations.web_api.call import Call
from integrations.web_api.channels import find_channel
from integrations.web_api.posting import new_body
from integrations.web_api.registry import method

# A file waits here until its chat is named, and is swept like any other that no message takes.
NO_CHAT = 0
STEP_SECONDS = 3600


@method("files.getUploadURLExternal", too_large="file_upload_size_restricted")
def get_upload_url(call: Call) -> Json:
    name, length = call.required("filename")[:1000], call.required("length")
    if not (length.isascii() and length.isdecimal() and len(length) < 20):
        raise Invalid("`length` must be the file's size in bytes.")
    if int(length) > store.max_upload_bytes():
        raise store.file_too_large()
    throttle("upload", call.actor.id, limit=300, seconds=600)
    # The address has a secret of its own, because the file's id is later shown to the chat.
    secret, file_id = secrets.token_hex(24), secrets.token_hex(16)
    expected = msgspec.msgpack.encode((call.actor.id, file_id, name))
    redis().set(_expected(secret), expected, ex=STEP_SECONDS)
    url = call.site + reverse("slack-upload", args=[secret])
    return {"upload_url": url, "file_id": f"F{file_id.upper()}"}


@csrf_exempt
@require_POST
def receive_file(request: HttpRequest, secret: str) -> HttpResponse:
    """The bytes come bare, or as the one file of a form."""
    expected = redis().getdel(_expected(secret))
    if not isinstance(expected, bytes):
        raise NotFound("This upload address is used up or has expired.")
    user_id, file_id, name = msgspec.msgpack.decode(expected)
    attachment = _store(request, name, file_id)
    redis().set(_received(user_id, file_id), msgspec.msgpack.encode(attachment), ex=STEP_SECONDS)
    return HttpResponse(f"OK - {attachment.size}", content_type="text/plain")


@method("files.completeUploadExternal")
def complete_upload(call: Call) -> Json:
    """With no channel, the files go to the caller's saved messages."""
    named = [call.text("channel_id")] if call.text("channel_id") else call.items("channels")
    given = call.items("files")
    if len(named) > 1 or not 0 < len(given) <= MAX_FILES:
        raise Invalid(f"Give 1 to {MAX_FILES} `files`, and at most one channel.")
    actor = call.actor
    call.chat_id = (
        find_channel(actor, storable(str(named[0]))) if named else saved_chat(actor.id).pk
    )
    access.require_writer(actor, call.chat_id)
    files = list(dict.fromkeys(_uploaded(actor.id, one) for one in given))
    body = new_body(call, call.args | {"text": call.text("initial_comment")}, may_be_empty=True)
    body.files = files
    # Taking them first, so that two calls at once cannot give one file to two chats.
    if redis().delete(*(_received(actor.id, file.id) for file in files)) < len(files):
        raise _unknown_file()
    for file in files:
        file_uses.hand_over(file.id, NO_CHAT, call.chat_id, seconds=store.UNSENT_SECONDS)
    (message,) = call.messages([actions.post(actor, call.chat_id, body)])
    return {"files": message["files"]}


def _store(request: HttpRequest, name: str, file_id: str) -> Attachment:
    with SpooledTemporaryFile(SMALL_BYTES) as bare:
        content: IO[bytes] = bare
        if request.content_type == "multipart/form-data" and request.FILES:
            content = request.FILES[next(iter(request.FILES))]  # type: ignore[assignment]
        else:
            copyfileobj(request, bare)
        file = File(content, name)
        if file.size > store.max_upload_bytes():
            raise store.file_too_large()
        return store.store(NO_CHAT, name, file, while_serving=True, file_id=file_id)


def _uploaded(user_id: int, given: object) -> Attachment:
    slack_id = given.get("id") if isinstance(given, dict) else None
    stored = redis().get(_received(user_id, storable(str(slack_id)).removeprefix("F").lower()))
    if not isinstance(stored, bytes):
        raise _unknown_file()
    return msgspec.msgpack.decode(stored, type=Attachment)


def _unknown_file() -> NotFound:
    return NotFound("No upload with this id is waiting to be shared.", code="file_not_found")


def _expected(secret: str) -> str:
    return f"tc:slack:upload:{secret}"


def _received(user_id: int, file_id: str) -> str:
    return keys.of_user(user_id, f"slack:uploaded:{file_id}")
