"""What the desk does by itself: it reminds the team, and answers out of hours."""

from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from chat.accounts.mail import site_language, writing_to
from chat.history import rights
from chat.history.append import append
from chat.history.record import MENTION_EVERYONE, Body
from chat.models import User
from chat.storage.clock import now_ms
from vk_pipeline.desk import tracking
from vk_pipeline.desk.models import FIRST_GROUP_PEER, Conversation, Desk, State
from vk_pipeline.replies import EXTRA_KEY

CHANNEL_REMINDED_EVERY_MS = 10 * 60_000
# Later than this, an automatic answer would only wake the customer.
AUTOMATIC_WITHIN_MS = 3_600_000


def act(chat_id: int) -> None:
    with tracking.locked(chat_id) as desk:
        if desk:
            now = now_ms()
            _answer_out_of_hours(desk, now)
            _remind(desk, now)


def _answer_out_of_hours(desk: Desk, now: int) -> None:
    """Once between two shifts, and not where a person has answered since the last one."""
    hours = desk.hours
    if not desk.automatic_answer or (opens_at := hours.next_open(now)) == now:
        return
    waiting = desk.conversations.filter(state=State.WAITING, peer_id__lte=FIRST_GROUP_PEER)
    for one in waiting.filter(customer_at__gt=now - AUTOMATIC_WITHIN_MS):
        if hours.next_open(one.customer_at) == opens_at != hours.next_open(one.answered_at):
            mark = {"group_id": desk.community.group_id, "peer_id": one.peer_id}
            with translation.override(site_language()):
                body = _from_the_desk(desk.automatic_answer, thread=one.thread)
            body.extra[EXTRA_KEY] = {**mark, "status": "pending", "automatic": True}
            append(desk.chat_id, body, client_id=f"vk-closed:{one.pk}:{opens_at}")


def _remind(desk: Desk, now: int) -> None:
    """The assignee in the thread. For those who have nobody, the whole channel, all in one."""
    if not desk.deadline_minutes:
        return
    waiting = desk.conversations.filter(
        state=State.WAITING, reminded=False, queued_at__lte=now - desk.deadline_minutes * 60_000
    )
    reminded, nobodys = [], []
    for one in waiting.select_related("assignee__user").order_by("queued_at", "pk"):
        if (desk.due_at(one) or now) > now:
            break
        if one.assignee and rights.may_write(desk.chat_id, one.assignee.user_id):
            _remind_assignee(desk, one, one.assignee.user)
            reminded.append(one)
        else:
            nobodys.append(one)
    if nobodys and now - desk.channel_reminded_at >= CHANNEL_REMINDED_EVERY_MS:
        _remind_channel(desk, len(nobodys))
        reminded += nobodys
        desk.channel_reminded_at = now
        desk.save(update_fields=["channel_reminded_at"])
    desk.conversations.filter(pk__in=[one.pk for one in reminded]).update(reminded=True)


def _remind_assignee(desk: Desk, conversation: Conversation, user: User) -> None:
    with writing_to(user):
        text = _("@%(username)s this customer has waited too long for an answer.")
        body = _from_the_desk(text % {"username": user.username}, thread=conversation.thread)
    body.mentions = [user.pk]
    wait = f"{conversation.pk}:{conversation.queued_at}"
    append(desk.chat_id, body, client_id=f"vk-late:{wait}:{user.pk}")


def _remind_channel(desk: Desk, count: int) -> None:
    with translation.override(site_language()):
        text = ngettext(
            "@channel %(count)d customer whom nobody has taken has waited too long.",
            "@channel %(count)d customers whom nobody has taken have waited too long.",
            count,
        )
        body = _from_the_desk(text % {"count": count})
    body.mentions, body.extra["vk_reminder"] = [MENTION_EVERYONE], True
    append(desk.chat_id, body, client_id=f"vk-late:{desk.pk}:{desk.channel_reminded_at}")


def _from_the_desk(text: str, thread: int | None = None) -> Body:
    return Body(text=text, typed=True, thread=thread, author_name=_("VK desk"))
