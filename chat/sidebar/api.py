"""Routes for the sections of the caller's sidebar. Each replies with the whole sidebar."""

from django.db import transaction
from ninja import Router

from chat.schemas import ApiRequest, Id, Input
from chat.sidebar import actions
from chat.sidebar.listing import Sidebar, sidebar_of

router = Router(tags=["Sidebar"])


class NewSection(Input):
    name: str
    chat_id: Id | None = None


class SectionChange(Input):
    name: str = ""
    collapsed: bool = False
    before: str | None = None


class ChatPlace(Input):
    section: str | None
    before: Id | None = None


@router.get("/me/sidebar", response=Sidebar)
def get_sidebar(request: ApiRequest) -> Sidebar:
    """`channels` and `people` list no chats: they hold all that is in no other section."""
    return sidebar_of(request.auth.id)


@router.post("/me/sidebar/sections", response=Sidebar)
def add_section(request: ApiRequest, data: NewSection) -> Sidebar:
    actions.add_section(request.auth, data.name, data.chat_id)
    return sidebar_of(request.auth.id)


@router.patch("/me/sidebar/sections/{section_id}", response=Sidebar)
def change_section(request: ApiRequest, section_id: str, data: SectionChange) -> Sidebar:
    """`before` moves it above that section, or with `null` to the end."""
    with transaction.atomic():
        if "name" in data.model_fields_set:
            actions.rename_section(request.auth, section_id, data.name)
        if "collapsed" in data.model_fields_set:
            actions.collapse_section(request.auth, section_id, collapsed=data.collapsed)
        if "before" in data.model_fields_set:
            actions.move_section(request.auth, section_id, data.before)
    return sidebar_of(request.auth.id)


@router.delete("/me/sidebar/sections/{section_id}", response=Sidebar)
def delete_section(request: ApiRequest, section_id: str) -> Sidebar:
    """Its chats go back to their usual sections."""
    actions.delete_section(request.auth, section_id)
    return sidebar_of(request.auth.id)


@router.put("/chats/{chat_id}/section", response=Sidebar)
def place_chat(request: ApiRequest, chat_id: Id, data: ChatPlace) -> Sidebar:
    """Into `favourites` or an own section, above the chat `before` or last. `null` undoes it."""
    actions.place_chat(request.auth, chat_id, data.section, data.before)
    return sidebar_of(request.auth.id)
