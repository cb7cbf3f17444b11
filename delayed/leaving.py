from collections.abc import Iterator

from django.utils.translation import gettext as _

from chat.models import User
from chat.rooms import dependents
from chat.rooms.dependents import Dependent
from delayed.store import reading


@dependents.finder
def _scheduled(user: User, chat_id: int | None) -> Iterator[Dependent]:
    if not chat_id and (count := reading.count(user.pk) - reading.count(user.pk, only_failed=True)):
        yield Dependent(_("Scheduled messages and reminders: %(count)d") % {"count": count})
