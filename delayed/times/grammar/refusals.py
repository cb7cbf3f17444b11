"""Why a typed time is refused."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from chat.errors import Invalid


def unreadable(text: str) -> Invalid:
    message = _("%(text)r is not a time. Try “in 20 min”, “tomorrow 9am” or “25.12 18:30”.")
    return Invalid(message % {"text": text}, code="time_unreadable")


def misfit(word: str, text: str) -> Invalid:
    if word == text:
        return unreadable(text)
    message = _(
        "%(text)r is not a time: %(word)r does not fit in it. "
        "Try “in 20 min”, “tomorrow 9am” or “25.12 18:30”."
    )
    return Invalid(message % {"text": text, "word": word}, code="time_unreadable")


def no_such_time(typed: str) -> Invalid:
    message = _("“%(time)s” is not a time of day.")
    return Invalid(message % {"time": typed}, code="time_unreadable")


def no_such_date(typed: str) -> Invalid:
    message = _("“%(date)s” is not a time: the calendar has no such day.")
    return Invalid(message % {"date": typed}, code="time_unreadable")


def ambiguous(typed: str, candidates: Iterable[str]) -> Invalid:
    message = _("“%(text)s” can be read in more than one way. Write one of these: %(candidates)s.")
    names = {"text": typed, "candidates": ", ".join(candidates)}
    return Invalid(message % names, code="time_ambiguous")
