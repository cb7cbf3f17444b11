"""One action on several entries. Each succeeds or is refused on its own."""

from collections.abc import Callable, Sequence

from typing_extensions import TypedDict

from chat.errors import TidechatError
from chat.identity.actor import Actor
from delayed.store import reading


class BatchRefusal(TypedDict):
    id: str
    code: str
    message: str


class BatchResults(TypedDict):
    done: list[str]
    refused: list[BatchRefusal]


def apply(
    actor: Actor, entry_ids: Sequence[str], action: Callable[[Actor, str], object]
) -> BatchResults:
    """In due order, whatever order they were selected in."""
    places = {entry.id: place for place, entry in enumerate(reading.of_author(actor.id))}
    results = BatchResults(done=[], refused=[])
    for entry_id in sorted(dict.fromkeys(entry_ids), key=lambda one: places.get(one, -1)):
        try:
            action(actor, entry_id)
        except TidechatError as error:
            results["refused"].append(
                BatchRefusal(id=entry_id, code=error.code, message=str(error))
            )
        else:
            results["done"].append(entry_id)
    return results
