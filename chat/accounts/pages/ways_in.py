"""What the pages that log somebody in share."""

from ipaddress import ip_address

from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from chat.identity.addresses import site_host
from chat.models import User


def onward(request: HttpRequest) -> str:
    """Where the person was going, if that is on this site."""
    wanted = request.GET.get("next") or request.POST.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if is_ours else "/"


def after_login(request: HttpRequest) -> str:
    wanted = onward(request)
    # A tab that was on this page when its account was deleted: the next person is somebody else.
    return "/" if wanted.startswith(reverse("delete-account")) else wanted


def visitor(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def takes_passkeys(request: HttpRequest) -> bool:
    """Browsers tie a passkey to a host's name, and make none for a bare IP address."""
    try:
        ip_address(site_host(request))
    except ValueError:
        return True
    return False


def passkey_owner(request: HttpRequest, expected: User | None) -> User:
    """Checks the answer that static/js/accounts/passkeys.js has put into the form."""
    from chat.accounts.factors import passkeys

    return passkeys.check(request, request.POST.get("passkey", ""), expected)
