import pytest
from django.test import Client

from chat.factories import UserFactory


@pytest.fixture
def root():
    return UserFactory(username="root", is_staff=True, is_superuser=True)


@pytest.fixture
def staff(root):
    """A browser in which the administrator is logged in."""
    client = Client()
    client.force_login(root)
    return client


def delete(staff, model, *ids):
    """As admin does it: one row from its own page, several from the list."""
    if len(ids) == 1:
        return staff.post(f"/admin/chat/{model}/{ids[0]}/delete/", {"post": "yes"}, follow=True)
    data = {"action": "delete_selected", "_selected_action": ids, "post": "yes"}
    return staff.post(f"/admin/chat/{model}/", data, follow=True)
