import pytest
from django.contrib.auth.models import Permission

from chat.errors import Invalid
from chat.factories import ChatFactory, UserFactory
from vk_pipeline import health, state
from vk_pipeline.batching.waiting import WaitingIds
from vk_pipeline.models import Community

LIST = "/admin/vk_pipeline/community/"


@pytest.fixture
def admin(client):
    client.force_login(UserFactory(is_staff=True, is_superuser=True))
    return client


def form(**changes):
    fields = {"group_id": "123", "token": " vk1.a.x-Y_z ", "source": "long_poll", **changes}
    return {"chat": ChatFactory().pk, **fields}


@pytest.mark.parametrize("typed", ["123", " -123 ", "Club123", "https://vk.com/public123/"])
def test_a_community_is_linked_by_its_id_as_people_copy_it(admin, typed):
    admin.post(f"{LIST}add/", form(group_id=typed))
    assert Community.objects.values_list("group_id", "token").get() == (123, "vk1.a.x-Y_z")


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"group_id": "vk.com/theshop"}, "group_id"),
        ({"group_id": "9" * 30}, "group_id"),
        ({"token": ""}, "token"),
        ({"token": "access_token=abc&expires_in=0"}, "token"),
        ({"source": "callback", "confirmation": "a1"}, "secret"),
        ({"source": "callback", "secret": "s"}, "confirmation"),
    ],
)
def test_a_wrong_field_is_named(admin, changes, field):
    response = admin.post(f"{LIST}add/", form(**changes))
    assert response.context["adminform"].form.errors.keys() == {field}


def test_secrets_are_kept_but_never_shown(admin, link):
    community = link(secret="s3cret", paused=True)
    change = f"{LIST}{community.pk}/change/"
    admin.post(change, form(token="", paused="on"))
    community.refresh_from_db()
    assert (community.token, community.secret, community.paused) == (
        community.vk.token,
        "s3cret",
        True,
    )

    pages = [admin.get(LIST), admin.get(change)]
    viewer = UserFactory(is_staff=True)
    viewer.user_permissions.add(Permission.objects.get(codename="view_community"))
    admin.force_login(viewer)
    for page in [*pages, admin.get(change)]:
        assert page.status_code == 200
        assert community.token not in page.text
        assert "s3cret" not in page.text


def test_the_action_or_a_new_token_resumes_a_community(admin, link):
    one, other = link(paused=True), link(paused=True)
    admin.post(LIST, {"action": "resume", "_selected_action": one.pk})
    admin.post(f"{LIST}{other.pk}/change/", form(paused="on"))
    assert [each.paused for each in Community.objects.all()] == [False, False]


def test_the_page_shows_how_each_group_is_doing(admin):
    assert "not running" in admin.get(LIST).text
    health.report(health.Health(dead_letters=3))
    state.remember(7)
    WaitingIds(7).add(range(1, 42))
    state.write(7, permit=0, backlog=139)
    state.note_error(7, Invalid("<b>refused</b>"))
    page = admin.get(LIST).text
    for part in ("club7", ">41<", "withheld", ">139<", "&lt;b&gt;refused", "Dead letters: 3"):
        assert part in page


def test_only_staff_see_it(client):
    client.force_login(UserFactory())
    assert client.get(LIST).status_code in {302, 403}
