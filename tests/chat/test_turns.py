from types import SimpleNamespace

import pytest

from chat import turns
from chat.messages.rendering.render import EXCERPT_SOURCE, render


@pytest.fixture
def pauses(monkeypatch):
    """Renders a text while this thread's clock and the others' advance as given."""

    def render_it(text, own, others):
        slept, own_clock, clock = [], iter([0, own]), iter([0, own + others])
        clocks = SimpleNamespace(
            thread_time=own_clock.__next__, process_time=clock.__next__, sleep=slept.append
        )
        monkeypatch.setattr(turns, "time", clocks)
        render(f"{own} {others} {text}", "chat")
        return slept

    return render_it


@pytest.mark.parametrize(("others", "pause"), [(0, 0), (1, 4), (500, 20)])
def test_a_long_text_pauses_only_for_others_and_not_for_long(pauses, others, pause):
    assert pauses("a" * EXCERPT_SOURCE, own=5, others=others) == [pause]


@pytest.mark.parametrize(("sizes", "taken"), [([0.5], 0), ([0.3] * 10, 2), ([5, 5, 0], 2)])
def test_only_what_follows_the_first_turns_worth_is_made_in_turns(monkeypatch, sizes, taken):
    slept = []
    monkeypatch.setattr(turns.time, "sleep", slept.append)
    assert turns.in_turns(iter(sizes), lambda size: size * turns.BYTES_PER_TURN) == sizes
    assert len(slept) == taken


def test_a_short_text_never_pauses(pauses):
    assert pauses("short", own=5, others=500) == []
