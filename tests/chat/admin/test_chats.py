import pytest
from django.contrib.admin.models import LogEntry

from chat import signals
from chat.errors import Conflict
from chat.models import Chat
from tests.chat.admin.conftest import delete
from tests.people import channel_of, direct_of


def add(staff, kind, *people, role="member", **fields):
    data = {"kind": kind, "members-TOTAL_FORMS": len(people), "members-INITIAL_FORMS": 0, **fields}
    for row, person in enumerate(people):
        data |= {f"members-{row}-user": person.id, f"members-{row}-role": role}
    return staff.post("/admin/chat/chat/add/", data)


def test_a_direct_chat_made_here_is_the_one_that_its_people_open(staff, anna, boris):
    assert add(staff, "direct", boris, anna).status_code == 302
    made = Chat.objects.get()
    assert direct_of(anna, boris) == made.pk and made.private
    anna.say(made.pk, "it works")
    assert "have such a chat already" in add(staff, "direct", anna, boris).text
    staff.post(f"/admin/chat/chat/{made.pk}/change/", {"topic": "tea"})
    assert Chat.objects.filter(pair=made.pair, topic="tea", private=True).exists()


def test_a_chat_that_cannot_be_is_refused(staff, anna, boris, clara):
    assert "two members" in add(staff, "direct", anna).text
    assert "two members" in add(staff, "direct", anna, boris, clara).text
    assert "duplicate" in add(staff, "direct", anna, anna).text
    assert "needs a title" in add(staff, "channel", anna).text
    assert "one owner" in add(staff, "channel", anna, boris, role="owner", title="x").text
    assert not Chat.objects.exists()


@pytest.mark.parametrize("with_another", [False, True])
def test_a_refused_deletion_is_explained_and_changes_nothing(staff, anna, chat, with_another):
    def refuse(**sent):
        if sent["chat"].pk == chat:
            raise Conflict("This chat is on hold.")

    doomed = [chat, channel_of(anna)] if with_another else [chat]
    anna.say(chat, "evidence")
    signals.chat_deleting.connect(refuse)
    try:
        assert "This chat is on hold." in delete(staff, "chat", *doomed).text
    finally:
        signals.chat_deleting.disconnect(refuse)
    assert Chat.objects.count() == len(doomed) and not LogEntry.objects.exists()
    assert "evidence" in anna.texts(chat)

    delete(staff, "chat", *doomed)
    anna.read(chat, status=404)
    assert LogEntry.objects.count() == len(doomed)


def test_a_title_that_exists_gets_a_warning(staff, anna):
    channel_of(anna, title="Harbour")
    path = f"/admin/chat/chat/{channel_of(anna)}/change/"
    assert "another channel called" in staff.post(path, {"title": "harbour"}, follow=True).text
