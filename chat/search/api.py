from ninja import Router

from chat.schemas import ApiRequest, Id
from chat.search import actions

router = Router(tags=["Messages"])


@router.get("/search", response=actions.Results)
def search(
    request: ApiRequest, q: str, chat_id: Id | None = None, cursor: str = ""
) -> actions.Results:
    """Newest first. A `cursor` in the reply means that there is more to look through."""
    return actions.search(request.auth, q, chat_id=chat_id, cursor=cursor)
