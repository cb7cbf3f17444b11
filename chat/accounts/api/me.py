"""Routes for the caller's own profile."""

from ninja import File, Router, UploadedFile

from chat.accounts import profile
from chat.identity import people
from chat.identity.people import Person
from chat.models import User
from chat.schemas import ApiRequest, Input
from chat.storage.clock import iso, to_ms

router = Router(tags=["Accounts"])


class Me(Person):
    is_staff: bool
    email: str
    guest_until: str | None
    email_verified: bool


class ProfileChange(Input):
    display_name: str


@router.get("/me", response=Me)
def get_me(request: ApiRequest) -> Me:
    return me_of(User.objects.get(pk=request.auth.id))


@router.patch("/me", response=Me)
def change_profile(request: ApiRequest, data: ProfileChange) -> Me:
    return me_of(profile.set_display_name(request.auth, data.display_name))


@router.post("/me/avatar", response=Me)
def set_avatar(request: ApiRequest, file: File[UploadedFile]) -> Me:
    return me_of(profile.set_avatar(request.auth, file))


@router.delete("/me/avatar", response=Me)
def remove_avatar(request: ApiRequest) -> Me:
    return me_of(profile.set_avatar(request.auth, None))


def me_of(user: User) -> Me:
    until = iso(to_ms(user.guest_until)) if user.guest_until else None
    return Me(
        **people.person_of(user),
        guest_until=until,
        is_staff=user.is_staff,
        email=user.email,
        email_verified=user.email_verified,
    )
