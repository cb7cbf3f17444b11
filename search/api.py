from django.http import HttpResponse
from ninja import Router
from typing_extensions import TypedDict

from chat.schemas import ApiRequest, Id, json_response
from search import actions, suggestions
from search.meaning import Suggestion

router = Router(tags=["Messages"])


class Suggestions(TypedDict):
    suggestions: list[Suggestion]


@router.get("/search", response=actions.Results)
def search(
    request: ApiRequest,
    q: str,
    chat_id: Id | None = None,
    cursor: str = "",
    order: actions.Order = "newest",
) -> HttpResponse:
    """A `cursor` in the reply means that there is more to look through.

    The first page also has the caller's own `scheduled` messages that match. Where `from:` fits
    several people, there are no messages, and `suggestions` has a query for each.
    """
    found = actions.search(request.auth, q, chat_id=chat_id, cursor=cursor, order=order)
    return json_response(found)


@router.get("/search/suggestions", response=Suggestions)
def suggest_searches(request: ApiRequest, q: str, chat_id: Id | None = None) -> Suggestions:
    """For a query that found nothing: the same in the other keyboard layout, or respelled."""
    return Suggestions(suggestions=suggestions.suggest(request.auth, q, chat_id))
