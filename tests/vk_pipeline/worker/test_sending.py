import re
from io import BytesIO

import pytest
from django.core.files.storage import default_storage

from chat.factories import ChatMemberFactory
from chat.files import store, tickets
from chat.identity.actor import Actor
from chat.messages import actions
from chat.messages.present import present_one
from tests.fixtures.waiting import wait_until
from tests.vk_pipeline.harness import records
from vk_pipeline import replies
from vk_pipeline.demo import attachments, methods
from vk_pipeline.demo.stand_in import StandIn


@pytest.fixture
def community(link, arrive):
    linked = link()
    arrive(linked, "Are you open?")
    linked.clerk = Actor.of(ChatMemberFactory(chat=linked.chat).user)
    return linked


def reply(community, text):
    body = replies.compose_reply(community.clerk, community.chat_id, 1, text)
    return actions.post(community.clerk, community.chat_id, body)


def outcomes(community):
    def settled():
        marks = [each.body.extra.get("vk_reply") for each in records(community.chat_id)]
        marks = [mark for mark in marks if mark]
        return all(mark["status"] != "pending" for mark in marks) and marks

    return [(mark["status"], mark.get("error")) for mark in wait_until(settled)]


def sent(community):
    return [(each["peer_id"], each["message"]) for each in community.vk.sent]


def test_only_an_explicit_reply_goes_to_vk(community, pipeline):
    actions.send(community.clerk, community.chat_id, "Who takes this?")
    actions.send(community.clerk, community.chat_id, "An odd question", reply_to=1)
    actions.delete(community.clerk, community.chat_id, reply(community, "Regretted").seq)
    reply(community, "Yes")
    reply(community, "Yes")
    pipeline.start(worker=False)
    assert outcomes(community) == [("sent", None)] * 2
    assert sent(community) == [("77", "Yes")] * 2


@pytest.mark.parametrize("vk_forgets", [False, True])
def test_a_crash_after_sending_does_not_send_twice(community, pipeline, monkeypatch, vk_forgets):
    settle, crashes = replies.settle, [ConnectionError()]

    def crash_once(*arguments):
        if crashes:
            if vk_forgets:
                community.vk.random_ids.clear()
            raise crashes.pop()
        settle(*arguments)

    monkeypatch.setattr(replies, "settle", crash_once)
    reply(community, "First")
    reply(community, "Second")
    pipeline.start()
    assert outcomes(community) == [("sent", None)] * 2
    assert sent(community) == [("77", "First"), ("77", "Second")]


@pytest.mark.parametrize("code", [104, 901, 1012])
def test_a_refused_reply_says_why_and_holds_up_no_other(community, pipeline, code):
    community.vk.next_errors.append(code)
    reply(community, "Refused")
    reply(community, "Taken")
    pipeline.start()
    assert outcomes(community) == [("failed", f"VK error {code}: Rehearsed error"), ("sent", None)]
    assert sent(community) == [("77", "Taken")]


def test_a_reply_never_goes_out_in_another_communitys_name(community, pipeline, link):
    reply(community, "Yes")
    chat = community.chat
    community.delete()
    successor = link(chat=chat)
    pipeline.start()
    assert outcomes(successor) == [("failed", "The channel is linked to another community now.")]
    assert successor.vk.sent == []


def answer(community, text, *files):
    chat_id, clerk = community.chat_id, community.clerk
    stored = [store.store(chat_id, name, BytesIO(content)) for name, content in files]
    ids = [tickets.issue(clerk.id, chat_id, each) for each in stored]
    body = replies.compose_answer(clerk, chat_id, community.group_id, 77, text, ids)
    return actions.post(clerk, chat_id, body)


def test_vk_gets_what_the_agent_sees(community, pipeline):
    entry = reply(community, "**Yes**, see [this](https://example.com/a)")
    html = present_one(community.chat_id, entry)["html"]
    pipeline.start()
    outcomes(community)
    assert sent(community) == [("77", "Yes, see this (https://example.com/a)")]
    assert re.sub("<[^>]*>", "", html).strip() == sent(community)[0][1]


def test_files_go_as_photos_and_documents_under_their_names(community, pipeline):
    photo = attachments.file("mug.jpg")
    answer(community, "", ("mug.jpeg", photo), ("Счёт №5.pdf", b"%PDF\r\n\xff"))
    pipeline.start()
    assert outcomes(community) == [("sent", None)]
    assert community.vk.uploads == [("photo.jpg", photo), ("Счёт №5.pdf", b"%PDF\r\n\xff")]
    assert community.vk.sent[0]["attachment"] == "photo77_1_k,doc77_2"


def test_a_refused_photo_goes_as_a_document(community, pipeline):
    community.vk.next_errors.append(129)
    answer(community, "Here", ("long.png", attachments.file("long.png")))
    pipeline.start()
    assert outcomes(community) == [("sent", None)]
    assert community.vk.sent[0]["attachment"] == "doc77_1"


def test_an_answer_does_not_go_without_its_file(community, pipeline):
    answer(community, "Run it", ("setup.exe", b"MZ"))
    [lost] = answer(community, "Read it", ("terms.txt", b"...")).record.body.files
    default_storage.delete(store.path_of(lost.id))
    pipeline.start()
    assert outcomes(community) == [
        ("failed", "VK error 22: setup.exe: wrong_file"),
        ("failed", "One of its files is no longer stored."),
    ]
    assert sent(community) == []


def test_a_file_is_handed_to_no_other_host(community, pipeline, monkeypatch):
    with StandIn() as elsewhere:
        other = elsewhere.add_community(community.group_id)
        address = {"upload_url": f"{elsewhere.url}/upload/{community.group_id}"}
        monkeypatch.setitem(methods.METHODS, "docs.getMessagesUploadServer", lambda *_: address)
        answer(community, "Yours", ("terms.txt", b"..."))
        pipeline.start()
        [(status, reason)] = outcomes(community)
    assert (status, other.uploads) == ("failed", [])
    assert "not VK's" in reason
