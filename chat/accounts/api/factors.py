"""Routes for second factors and single sign-on. A factor is added only in a browser."""

from typing import Literal, cast

from ninja import Router
from typing_extensions import TypedDict

from chat.accounts import administration
from chat.accounts.factors import policy
from chat.accounts.sso import rules
from chat.identity.actor import require_administrator
from chat.models import User
from chat.schemas import DONE, ApiRequest, Done, Input
from chat.storage.clock import iso, to_ms

router = Router(tags=["Accounts"])

Who = Literal["nobody", "administrators", "everyone"]


class Factor(TypedDict):
    kind: str
    name: str
    created_at: str


class Factors(TypedDict):
    factors: list[Factor]
    recovery_codes: int
    single_sign_on: bool


class LoginPolicyChange(Input):
    second_factor: Who


class LoginPolicy(TypedDict):
    second_factor: Who


@router.get("/me/factors", response=Factors)
def list_own_factors(request: ApiRequest) -> Factors:
    return _factors(User.objects.get(pk=request.auth.id))


@router.get("/site/users/{username}/factors", response=Factors, tags=["Administration"])
def list_factors(request: ApiRequest, username: str) -> Factors:
    return _factors(administration.account(request.auth, username))


@router.delete("/site/users/{username}/factors", response=Done, tags=["Administration"])
def reset_factors(request: ApiRequest, username: str) -> Done:
    """Also ends the person's logins."""
    administration.reset_second_factors(request.auth, username)
    return DONE


@router.delete("/site/users/{username}/sso", response=Done, tags=["Administration"])
def unlink_single_sign_on(request: ApiRequest, username: str) -> Done:
    """Also ends the person's logins."""
    administration.unlink_sso(request.auth, username)
    return DONE


@router.get("/site/login-policy", response=LoginPolicy, tags=["Administration"])
def get_login_policy(request: ApiRequest) -> LoginPolicy:
    require_administrator(request.auth)
    return LoginPolicy(second_factor=cast(Who, policy.current()))


@router.put("/site/login-policy", response=LoginPolicy, tags=["Administration"])
def set_login_policy(request: ApiRequest, data: LoginPolicyChange) -> LoginPolicy:
    """Who must have a second factor. Those who lack one are logged out, and then set one up."""
    policy.choose(request.auth, data.second_factor)
    return LoginPolicy(second_factor=data.second_factor)


def _factors(user: User) -> Factors:
    return Factors(
        factors=[
            Factor(kind=one.kind, name=one.name, created_at=iso(to_ms(one.created_at)))
            for one in user.factors.order_by("pk")
        ],
        recovery_codes=user.recovery_codes.count(),
        single_sign_on=rules.identities().filter(user=user).exists(),
    )
