"""Routes for groups such as @support."""

from ninja import Router
from pydantic import Field
from typing_extensions import TypedDict

from chat.accounts import mention_groups
from chat.accounts.mention_groups import MAX_MEMBERS
from chat.identity.people import Person, person_of
from chat.models import MentionGroup
from chat.schemas import DONE, ApiRequest, Done, Id, Input

router = Router(tags=["Groups of people"])


class NewMentionGroup(Input):
    name: str
    members: list[str] = Field(default=[], max_length=MAX_MEMBERS, description="Usernames.")


class MentionGroupChanges(Input):
    name: str | None = None
    add: list[str] = Field(default=[], max_length=MAX_MEMBERS, description="Usernames.")
    remove: list[str] = Field(default=[], max_length=MAX_MEMBERS, description="Usernames.")


class MentionGroupSummary(TypedDict):
    id: int
    name: str
    members: list[Person]


class MentionGroups(TypedDict):
    groups: list[MentionGroupSummary]


@router.get("/mention-groups", response=MentionGroups)
def list_mention_groups(request: ApiRequest) -> MentionGroups:
    return MentionGroups(
        groups=[_present(group) for group in mention_groups.all_groups(request.auth)]
    )


@router.post("/mention-groups", response=MentionGroupSummary)
def create_mention_group(request: ApiRequest, data: NewMentionGroup) -> MentionGroupSummary:
    """`@name` in a message then mentions those of its members who are in that chat."""
    return _present(mention_groups.create(request.auth, data.name, data.members))


@router.patch("/mention-groups/{group_id}", response=MentionGroupSummary)
def change_mention_group(
    request: ApiRequest, group_id: Id, data: MentionGroupChanges
) -> MentionGroupSummary:
    return _present(mention_groups.change(request.auth, group_id, **data.model_dump()))


@router.delete("/mention-groups/{group_id}", response=Done)
def delete_mention_group(request: ApiRequest, group_id: Id) -> Done:
    mention_groups.delete(request.auth, group_id)
    return DONE


def _present(group: MentionGroup) -> MentionGroupSummary:
    members = [person_of(member) for member in group.members.all()]
    return MentionGroupSummary(id=group.pk, name=group.name, members=members)
