"""Routes for managing a chat's webhooks."""

from django.urls import reverse
from ninja import Router
from pydantic import Field
from typing_extensions import TypedDict

from chat.identity.addresses import absolute_url
from chat.schemas import DONE, ApiRequest, Done, Id, Input
from chat.storage.clock import iso, to_ms
from integrations import models
from integrations.webhooks import actions

router = Router(tags=["Webhooks"])


class NewWebhook(Input):
    name: str = Field(min_length=1, max_length=actions.MAX_NAME)


class Webhook(TypedDict):
    id: int
    name: str
    creator: str
    created_at: str
    can_remove: bool
    can_take_over: bool
    stopped: bool


class CreatedWebhook(Webhook):
    url: str


class Webhooks(TypedDict):
    webhooks: list[Webhook]


@router.post("/chats/{chat_id}/webhooks", response=CreatedWebhook)
def create_webhook(request: ApiRequest, chat_id: Id, data: NewWebhook) -> CreatedWebhook:
    """`url` takes the requests of Slack's incoming webhooks. It is shown only this once."""
    webhook, secret = actions.create(request.auth, chat_id, data.name)
    url = absolute_url(reverse("webhook", args=[secret]), request)
    return CreatedWebhook(**_shown(request, chat_id, [webhook])[0], url=url)


@router.get("/chats/{chat_id}/webhooks", response=Webhooks)
def list_webhooks(request: ApiRequest, chat_id: Id) -> Webhooks:
    """One is `stopped` while its creator may not write in the chat."""
    return Webhooks(webhooks=_shown(request, chat_id, list(actions.of_chat(request.auth, chat_id))))


@router.post("/chats/{chat_id}/webhooks/{webhook_id}/take-over", response=Done)
def take_webhook_over(request: ApiRequest, chat_id: Id, webhook_id: Id) -> Done:
    """Makes the caller its creator. Its address stays."""
    actions.take_over(request.auth, chat_id, webhook_id)
    return DONE


@router.delete("/chats/{chat_id}/webhooks/{webhook_id}", response=Done)
def remove_webhook(request: ApiRequest, chat_id: Id, webhook_id: Id) -> Done:
    actions.revoke(request.auth, chat_id, webhook_id)
    return DONE


def _shown(request: ApiRequest, chat_id: int, webhooks: list[models.Webhook]) -> list[Webhook]:
    moderates = actions.is_moderator(request.auth, chat_id)
    writer_ids = actions.writer_ids(chat_id, webhooks)
    return [
        Webhook(
            id=webhook.pk,
            name=webhook.name,
            creator=webhook.creator.name if webhook.creator.is_erased else webhook.creator.username,
            created_at=iso(to_ms(webhook.created_at)),
            can_remove=moderates or webhook.creator_id == request.auth.id,
            can_take_over=moderates and webhook.creator_id != request.auth.id,
            stopped=webhook.creator_id not in writer_ids,
        )
        for webhook in webhooks
    ]
