"""The stand-in's answers against the models that vkbottle-types generates from VK's schema."""

import os
from importlib import import_module

import pytest
from django.conf import settings

from vk_pipeline.demo import methods
from vk_pipeline.demo.attachments import KINDS

PACKAGES = settings.BASE_DIR / ".venv/vk-schema"
# Each method's parameters, and the schema's name for its answer.
CALLS = {
    "messages.getById": ({"message_ids": "1,2,3", "extended": "1"}, "GetByIdExtended"),
    "messages.getConversations": ({}, "GetConversations"),
    "messages.getHistory": ({"peer_id": "77"}, "GetHistory"),
    "messages.send": ({"peer_id": "77", "random_id": "1", "message": "Hi"}, "SendDeprecated"),
    "photos.getMessagesUploadServer": ({}, "GetMessagesUploadServer"),
    "photos.saveMessagesPhoto": ({"photo": "1", "server": "1", "hash": "h"}, "SaveMessagesPhoto"),
    "docs.getMessagesUploadServer": ({}, "GetUploadServer"),
    "docs.save": ({"file": "1", "title": "a.txt"}, "Save"),
    "groups.getLongPollServer": ({}, "GetLongPollServer"),
}


@pytest.fixture
def schema(monkeypatch):
    if not PACKAGES.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Run .ci/vk-schema first.")
    monkeypatch.syspath_prepend(PACKAGES)
    return lambda module: import_module(f"vkbottle_types.{module}")


@pytest.fixture
def vk(stand_in):
    vk = stand_in.add_community(7)
    attached = [vk.attachment(kind) for kind in KINDS]
    earlier = vk.receive("Look", 77, attachments=attached)["object"]["message"]
    vk.receive("And this", 77, reply_message=earlier, fwd_messages=[earlier])
    vk.answer(77, "Thanks", admin_author_id=5)
    vk.edit(2, "And that")
    return vk


def validate(schema, method, reply):
    section = method.partition(".")[0]
    name = f"{section.title()}{CALLS[method][1]}Response"
    return getattr(schema(f"responses.{section}"), name).model_validate(reply)


def answer(stand_in, vk, method):
    basics = {"group_id": "7", "access_token": vk.token, "v": "5.199", "fields": "photo_100"}
    return stand_in.answer(f"/method/{method}", basics | CALLS[method][0])


@pytest.mark.parametrize("method", methods.METHODS)
def test_each_answer_fits(schema, stand_in, vk, method):
    assert validate(schema, method, answer(stand_in, vk, method)).response


def test_there_is_a_sample_of_every_kind_and_of_no_other(schema):
    listed = {each.value for each in schema("codegen.objects").MessagesMessageAttachmentType}
    assert listed == {*KINDS, "NOT_SUPPORTED"}


@pytest.mark.parametrize(("kind", "field"), [("doc", "title"), ("market", "price")])
def test_an_attachment_that_lacks_a_field_would_be_noticed(schema, stand_in, vk, kind, field):
    del vk.messages[0, 1]["attachments"][KINDS.index(kind)][kind][field]
    with pytest.raises(ValueError, match=f"{kind}.{field}"):
        validate(schema, "messages.getById", answer(stand_in, vk, "messages.getById"))
