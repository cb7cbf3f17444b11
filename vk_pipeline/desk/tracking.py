"""Conversations follow from the channel's records, which are read once each, in order.

The position is saved in the same transaction as what was learnt, so a crash only delays it.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from chat.history import read
from chat.history.read import Entry
from chat.history.span import span
from vk_pipeline.desk.models import Answer, Conversation, Desk, State
from vk_pipeline.desk.records import Step, delivery_of, meaning_of

TRACKED = (
    *("thread", "state", "customer_seq", "customer_at", "last_seq"),
    *("waiting_since", "queued_at", "reminded", "answered_at", "answered_on_vk_at"),
)
FORGOTTEN_AT_ONCE = 1000


@contextmanager
def locked(chat_id: int) -> Iterator[Desk | None]:
    """The channel's desk, up to date. Nobody else files, answers or closes meanwhile."""
    with transaction.atomic():
        desks = Desk.objects.select_related("community").select_for_update(of=["self"])
        desk = desks.filter(community__chat=chat_id).first()
        if desk:
            catch_up(desk)
        yield desk


def current(chat_id: int) -> Desk | None:
    with locked(chat_id) as desk:
        return desk


def catch_up(desk: Desk) -> None:
    """The caller holds the desk's lock."""
    ends, saved = span(desk.chat_id), desk.read_to
    if desk.read_to > ends.last_seq:
        _rewind(desk, ends.last_seq)
    _forget_pruned(desk, ends.first_visible)
    while desk.read_to < ends.last_seq:
        entries = read.page(desk.chat_id, after=desk.read_to, limit=read.SCAN_BATCH).entries
        _learn(desk, entries)
        desk.read_to = entries[-1].seq if entries else ends.last_seq
    _settle_answers(desk)
    if desk.read_to != saved:
        desk.save(update_fields=["read_to"])


def _learn(desk: Desk, entries: list[Entry]) -> None:
    group_id = desk.community.group_id
    steps = [(one, *meant) for one in entries if (meant := meaning_of(one.record, group_id))]
    peer_ids = {peer_id for _entry, peer_id, _step in steps}
    conversations = desk.conversations.filter(peer_id__in=peer_ids)
    known = {one.peer_id: one for one in conversations}
    answers: list[tuple[int, Answer]] = []
    for entry, peer_id, step in steps:
        body = entry.record.body
        if peer_id not in known and "vk" in body.extra:
            place = {"thread": body.thread or entry.seq, "customer_seq": entry.seq}
            known[peer_id] = Conversation(desk=desk, peer_id=peer_id, **place)
        if peer_id in known and not _is_overtaken(known[peer_id], entry, step):
            if step is Step.ANSWERED:
                answers.append((peer_id, _answer(desk, known[peer_id], entry)))
            _take_step(known[peer_id], entry, step)
    Conversation.objects.bulk_create(known.values(), update_conflicts=True, update_fields=TRACKED)
    if answers:
        ids = dict(conversations.values_list("peer_id", "pk"))
        for peer_id, answer in answers:
            answer.conversation_id = ids[peer_id]
        Answer.objects.bulk_create(answer for _peer_id, answer in answers)


def _is_overtaken(conversation: Conversation, entry: Entry, step: Step) -> bool:
    """After an outage, messages from VK can be stored later than those that followed them."""
    if step is Step.ASKED:
        return entry.record.sent_at < conversation.answered_on_vk_at
    return "vk" in entry.record.body.extra and entry.record.sent_at < conversation.customer_at


def _take_step(conversation: Conversation, entry: Entry, step: Step) -> None:
    seq, record, _replies = entry
    match step:
        case Step.ASKED:
            # Before the desk, messages were in no thread. The latest of those begins it.
            conversation.thread = record.body.thread or seq
            conversation.customer_seq = conversation.last_seq = seq
            conversation.customer_at = max(conversation.customer_at, record.sent_at)
            conversation.start_waiting(record.sent_at, record.time)
        case Step.ANSWERED:
            conversation.state, conversation.last_seq = State.ANSWERED, seq
            conversation.answered_at = record.sent_at
            if "vk" in record.body.extra:
                conversation.answered_on_vk_at = record.sent_at
        case Step.ANSWERED_AUTOMATICALLY:
            conversation.answered_at = record.sent_at
        case Step.CLOSED:
            conversation.state = State.CLOSED
        case Step.REOPENED:
            conversation.start_waiting(record.time, record.time)


def _answer(desk: Desk, conversation: Conversation, entry: Entry) -> Answer:
    return Answer(
        desk=desk,
        seq=entry.seq,
        given_at=entry.record.sent_at,
        waited_since=conversation.waiting_since if conversation.state == State.WAITING else None,
        pending=delivery_of(entry.record) == "pending",
    )


def _settle_answers(desk: Desk) -> None:
    pending = dict(desk.answers.filter(pending=True).order_by("seq").values_list("seq", "pk"))
    found = read.pick(desk.chat_id, pending) if pending else {}
    for seq, answer_id in pending.items():
        delivery = delivery_of(found[seq].record) if seq in found else ""
        if delivery == "sent":
            desk.answers.filter(pk=answer_id).update(pending=False)
        elif delivery != "pending":
            _withdraw(desk.answers.get(pk=answer_id))


def _withdraw(answer: Answer) -> None:
    """It has failed, or was deleted before it went. So the wait lasts until the next one."""
    conversation, since = answer.conversation, answer.waited_since
    if since is not None:
        if following := conversation.answers.filter(seq__gt=answer.seq).order_by("seq").first():
            following.waited_since = since
            following.save()
        else:
            conversation.start_waiting(since, since)
            conversation.save()
    answer.delete()


def _forget_pruned(desk: Desk, first_seq: int) -> None:
    pruned = desk.conversations.filter(customer_seq__lt=first_seq).values_list("pk", flat=True)
    while ids := list(pruned[:FORGOTTEN_AT_ONCE]):
        Conversation.objects.filter(pk__in=ids).delete()


def _rewind(desk: Desk, last_seq: int) -> None:
    """A failover or a restore has undone the newest records, whose seqs will be given out again."""
    desk.conversations.filter(thread__gt=last_seq).delete()
    desk.conversations.filter(customer_seq__gt=last_seq).update(customer_seq=last_seq)
    desk.conversations.filter(last_seq__gt=last_seq).update(last_seq=last_seq)
    desk.read_to = last_seq
