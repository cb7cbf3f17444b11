"""From what somebody typed to the criteria that it stands for."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from chat.errors import Invalid, NotFound
from chat.identity.actor import Actor
from chat.models import UserSettings
from search import dates, names, query
from search.criteria import Criteria
from search.query import Part
from search.terms import Emoji, Phrase, Word, bare
from search.text import normal
from search.traits import TRAITS

PUNCTUATION = re.compile(r"[.,;:!?…—–-]+")
LIST_SEPARATOR = re.compile(r"(?<=[^\W\d])[,;](?=[^\W\d])")
WORDS_IN_A_NAME = {"from": 3, "in": 5}


class Suggestion(TypedDict):
    label: str
    query: str


class SeveralFit(Exception):
    def __init__(self, suggestions: list[Suggestion]) -> None:
        self.suggestions = suggestions


def criteria_of(actor: Actor, typed: str) -> Criteria:
    criteria, words, chats = Criteria(), [], names.OwnChats(actor)
    parts = list(_with_whole_names(actor, chats, query.parse(typed)))
    for part in parts:
        if not part.filter:
            words.append(part)
            continue
        try:
            _add_filter(criteria, actor, chats, part, typed)
        except (Invalid, NotFound):
            if not part.is_doubtful:
                raise
            words += [Part(f"{part.filter}:", part.span), part._replace(filter="")]
    only_excludes = all(part.is_excluded and not part.filter for part in parts)
    telling = [part for part in words if part.is_quoted or not PUNCTUATION.fullmatch(part.value)]
    for part in telling or words:
        _add_word(criteria, part, may_exclude=not only_excludes)
    return criteria


def _with_whole_names(actor: Actor, chats: names.OwnChats, parts: list[Part]) -> Iterator[Part]:
    """`from:Anna Berg` and `in:night shift` need no quotes."""
    while parts:
        part, taken = parts[0], 1
        if part.filter in WORDS_IN_A_NAME and not part.is_quoted:
            for count in range(2, min(WORDS_IN_A_NAME[part.filter], len(parts)) + 1):
                name = " ".join(one.value for one in parts[:count])
                if parts[count - 1].filter or parts[count - 1].is_excluded:
                    break
                if part.filter == "from":
                    fits = names.is_a_whole_name(actor, name)
                else:
                    # Beside a channel "design", `in:design team` looks there for "team".
                    fits = not chats.called(part.value) and bool(chats.called(name))
                if fits:
                    span = part.span[0], parts[count - 1].span[1]
                    part, taken = part._replace(value=name, span=span), count
        yield part
        parts = parts[taken:]


def _add_word(criteria: Criteria, part: Part, *, may_exclude: bool) -> None:
    if not normal(part.value).strip():
        criteria.marks.append(part.value)
    elif part.is_excluded and (may_exclude or part.is_quoted):
        term = Phrase(part.value) if part.is_quoted else Word(part.value)
        criteria.excluded.append((term, f"-{part.value.casefold()}"))
        return
    elif part.is_quoted:
        criteria.terms.append(Phrase(part.value))
    elif emoji := Emoji.meant_by(part.value):
        criteria.terms.append(emoji)
    else:
        criteria.terms += map(Word, LIST_SEPARATOR.split(part.value))
        if part.is_excluded:  # With nothing to leave it out of, it is an option: `-xvf`.
            criteria.marks.append(f"-{bare(part.value).casefold()}")
    criteria.words.append(part.value)


def _add_filter(
    criteria: Criteria, actor: Actor, chats: names.OwnChats, part: Part, typed: str
) -> None:
    match part.filter:
        case "from":
            _add_author(criteria, actor, part, typed)
        case "in" if part.is_excluded:
            criteria.excluded_chat_ids |= chats.required(part.value)
        case "in":
            criteria.chat_ids = (criteria.chat_ids or set()) | chats.required(part.value)
        case "has" | "is":
            criteria.traits[_trait(part)] = not part.is_excluded
        case _:
            _add_date(criteria, actor, part)


def _add_author(criteria: Criteria, actor: Actor, part: Part, typed: str) -> None:
    users, minus = names.people_called(actor, part.value), "-" * part.is_excluded
    if len(users) > 1:
        raise SeveralFit(
            [
                Suggestion(
                    label=f"{user.name} (@{user.username})",
                    query=query.replaced(typed, part.span, f"{minus}from:@{user.username}"),
                )
                for user in users
            ]
        )
    if users:
        (criteria.excluded_author_ids if minus else criteria.author_ids).add(users[0].pk)
    elif minus:
        raise names.nobody_called(part.value)
    else:
        criteria.author_names.append(normal(part.value))


def _trait(part: Part) -> str:
    trait = f"{part.filter}:{part.value.lower()}".removesuffix("s")
    if trait not in TRAITS:
        known = ", ".join(one for one in TRAITS if one.startswith(f"{part.filter}:"))
        words = {"typed": f"{part.filter}:{part.value}", "known": known}
        raise Invalid(_("There is no filter “%(typed)s”. There are %(known)s.") % words)
    return trait


def _add_date(criteria: Criteria, actor: Actor, part: Part) -> None:
    if part.is_excluded:
        raise Invalid(_("A date cannot be left out. Use before: or after:."))
    days, sent = dates.period(part.value, UserSettings.of(actor.id).zone), criteria.sent
    start = {"after": days.stop, "on": days.start}.get(part.filter, sent.start)
    stop = {"before": days.start, "on": days.stop}.get(part.filter, sent.stop)
    criteria.sent = range(max(start, sent.start), min(stop, sent.stop))
