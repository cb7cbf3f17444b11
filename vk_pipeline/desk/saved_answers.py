"""Texts that the whole desk shares. Whoever can answer can change them."""

from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from chat.errors import Conflict, Invalid, NotFound
from chat.identity.actor import Actor
from chat.messages.compose import require_storable
from vk_pipeline.desk.access import desk_to_change, desk_to_read
from vk_pipeline.desk.models import SavedAnswer

MAX_SAVED = 200


class VkSavedAnswer(TypedDict):
    id: int
    title: str
    text: str


def listed(actor: Actor, chat_id: int) -> list[VkSavedAnswer]:
    return [_present(one) for one in desk_to_read(actor, chat_id).saved_answers.all()]


def add(actor: Actor, chat_id: int, title: str, text: str) -> VkSavedAnswer:
    with desk_to_change(actor, chat_id) as desk:
        if desk.saved_answers.count() >= MAX_SAVED:
            refusal = _("A desk holds at most %(limit)d saved answers.") % {"limit": MAX_SAVED}
            raise Conflict(refusal, code="too_many_saved")
        return _write(SavedAnswer(desk=desk), title, text)


def change(actor: Actor, chat_id: int, answer_id: int, title: str, text: str) -> VkSavedAnswer:
    with desk_to_change(actor, chat_id) as desk:
        if not (saved := desk.saved_answers.filter(pk=answer_id).first()):
            raise NotFound(_("Somebody has deleted this saved answer."))
        return _write(saved, title, text)


def delete(actor: Actor, chat_id: int, answer_id: int) -> None:
    with desk_to_change(actor, chat_id) as desk:
        desk.saved_answers.filter(pk=answer_id).delete()


def _write(saved: SavedAnswer, title: str, text: str) -> VkSavedAnswer:
    require_storable(title + text)
    saved.title, saved.text = " ".join(title.split()), text.strip()
    if not saved.title or not saved.text:
        raise Invalid(_("A saved answer needs a title and a text."), code="text_empty")
    saved.save()
    return _present(saved)


def _present(saved: SavedAnswer) -> VkSavedAnswer:
    return VkSavedAnswer(id=saved.pk, title=saved.title, text=saved.text)
