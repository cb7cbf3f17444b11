"""Takes new messages to the rule, and then tells people of them or holds them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.db.models import Q, QuerySet

from attention.gathering import Gatherer, Item
from attention.notifier import summaries, telling
from attention.notifier.follower import NEWS, run_of
from chat.history.record import MENTION_EVERYONE
from chat.history.threads import follower_states
from chat.models import Chat, ChatMember

# Time to be read in an open tab, and the time in which a burst becomes one notification.
READING_MS, BURST_MS = 750, 750
BATCH = 300


def handle_due(now: int) -> bool:
    """True if more may be due already."""
    ripe = NEWS.due(now - READING_MS, BATCH)
    chat_ids = {run_of(task)[0] for task in ripe if task.due <= now - READING_MS - BURST_MS}
    if not (tasks := [task for task in ripe if run_of(task)[0] in chat_ids]):
        return False
    found: dict[int, set[int]] = defaultdict(set)
    for chat_id, run in map(run_of, tasks):
        found[chat_id].update(run)
    gatherer, seqs = Gatherer(now), {chat_id: sorted(own) for chat_id, own in found.items()}
    members = gatherer.members(_maybe_concerned(gatherer, seqs))

    bursts: dict[tuple[int, int], list[Item]] = defaultdict(list)
    held: list[Item] = []
    for user_id, items in gatherer.items(members, lambda member: seqs[member.chat_id]).items():
        for item in items:
            (bursts[user_id, item.chat.pk] if item.verdict.rings else held).append(item)
    telling.tell("message", list(bursts.values()), now)
    summaries.hold(held, now)
    NEWS.finish(tasks)
    return len(ripe) == BATCH


def _maybe_concerned(gatherer: Gatherer, seqs: Mapping[int, Sequence[int]]) -> QuerySet[ChatMember]:
    """Only narrows, so that small talk in a large channel does not load all its people."""
    named: set[int] = set()
    for_all = []
    for chat_id, own in seqs.items():
        bodies = [entry.record.body for entry in gatherer.entries(chat_id, own)]
        named.update(*(body.mentions for body in bodies))
        for root in {body.thread for body in bodies if body.thread}:
            named.update(follower_states(chat_id, root))
        if any(MENTION_EVERYONE in body.mentions for body in bodies):
            for_all.append(chat_id)
    return ChatMember.objects.filter(
        Q(chat__in=for_all)
        | ~Q(chat__kind=Chat.Kind.CHANNEL)
        | Q(user__in=named)
        | Q(chosen_level__everything=True)
        | Q(user__attention__keywords__0__isnull=False),
        chat__in=seqs,
    )
