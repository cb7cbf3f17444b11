"""The parts of a Telegram message that we read."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

DELETED_ACCOUNT = "Deleted Account"  # as Telegram shows a name that is null


class Entity(Struct):
    type: str = "plain"
    text: str = ""
    href: str = ""
    language: str = ""
    user_id: int | str | None = None


Text = str | list[str | Entity]


class Reactor(Struct):
    name: str | None = field(default=None, name="from")
    from_id: int | str | None = None


class Reaction(Struct):
    emoji: str = ""
    count: int = 0
    recent: list[Reactor] = []


class Answer(Struct):
    text: Text | None = None
    voters: int = 0


class Poll(Struct):
    question: Text = ""
    answers: list[Answer] = []


class Task(Struct):
    id: int = 0
    text: Text = ""


class TodoList(Struct):
    title: Text = ""
    answers: list[Task] = []


class Location(Struct):
    latitude: float
    longitude: float


class Message(Struct):
    id: Annotated[int, Meta(ge=-(2**62), le=2**62)]
    type: str = "message"
    date: str | None = None
    date_unixtime: int | None = None
    edited: str | None = None
    edited_unixtime: int | None = None
    sender: str | None = field(default=None, name="from")
    from_id: int | str | None = None
    text: Text | None = None
    text_entities: Any = None
    forwarded_from: str | None = None
    reply_to_message_id: int | None = None
    reply_to_peer_id: int | str | None = None
    reactions: list[Reaction] | None = None

    photo: str | None = None
    file: str | None = None
    file_name: str | None = None
    media_type: str | None = None
    sticker_emoji: str | None = None
    poll: Poll | None = None
    location_information: Location | None = None
    place_name: str | None = None
    address: str | None = None
    contact_information: dict[str, str | None] | None = None
    game_title: str | None = None
    todo_list: TodoList | None = None
    invoice_information: Any = None
    giveaway_information: Any = None
    giveaway_results: Any = None
    paid_stars_amount: Any = None

    actor: str | None = None
    actor_id: int | str | None = None
    action: str = ""
    title: str | None = None
    members: list[str | None] = []
    new_title: str | None = None
    information_text: str | None = None
    items: list[Task] = []
    completed: list[int] = []
    incompleted: list[int] = []
