"""A person's sidebar. A chat that they have put nowhere is under Channels or Direct messages."""

from collections import defaultdict

from typing_extensions import TypedDict

from chat.models import SidebarPlace, SidebarSection

Kind = SidebarSection.Kind
BUILT_IN = (Kind.FAVOURITES, Kind.CHANNELS, Kind.PEOPLE)


class Section(TypedDict):
    id: str
    # `favourites`, `channels`, `people` or `own`.
    kind: str
    name: str
    collapsed: bool
    chat_ids: list[int]


class Sidebar(TypedDict):
    sections: list[Section]


def sidebar_of(user_id: int) -> Sidebar:
    chat_ids = defaultdict(list)
    places = SidebarPlace.objects.filter(section__user=user_id).order_by("position")
    for section_id, chat_id in places.values_list("section", "member__chat"):
        chat_ids[section_id].append(chat_id)
    return Sidebar(
        sections=[
            Section(
                id=one.key,
                kind=one.kind,
                name=str(one),
                collapsed=one.collapsed,
                chat_ids=chat_ids[one.pk],
            )
            for one in sections_of(user_id)
        ]
    )


def sections_of(user_id: int) -> list[SidebarSection]:
    """In their order. The built-in ones are unsaved until the person first changes something."""
    stored = list(SidebarSection.objects.filter(user=user_id).order_by("position"))
    missing = [kind for kind in BUILT_IN if all(one.kind != kind for one in stored)]
    return stored + [
        SidebarSection(user_id=user_id, kind=kind, position=position)
        for position, kind in enumerate(missing, stored[-1].position + 1 if stored else 0)
    ]
