import json

from django.core.management import call_command

from tests.fixtures.waiting import wait_until
from tests.vk_pipeline.harness import texts


def test_letters_are_listed_replayed_and_discarded(pipeline, rabbit, link, capsys):
    def run(*arguments):
        call_command("vk_dead_letters", "--json", *arguments)
        return json.loads(capsys.readouterr().out)

    community = link()
    community.vk.receive("second try")
    community.vk.next_errors.append(8)
    pipeline.start()
    rabbit.publish("message-new", b"\xff", {"group_id": community.group_id, "message_id": 1})
    wait_until(lambda: rabbit.counts("vk-dead-letters") == (2, 0))

    garbage, refused = run()["letters"]
    assert (garbage["queue"], garbage["body"]) == ("message-new", "�")
    assert "VK error 8" in refused["reason"]
    call_command("vk_dead_letters")
    assert "Found: 2" in capsys.readouterr().out

    assert run("--replay", "--group", str(community.group_id))["replayed"] == 1
    assert texts(community.chat_id, 1) == ["second try"]
    assert run("--discard")["discarded"] == 1
    assert run()["letters"] == []
