from chat.models import User
from tests.chat.admin.conftest import delete


def test_deleting_users_erases_them(staff, anna, boris, clara):
    assert "the account is erased" in staff.get(f"/admin/chat/user/{anna.id}/delete/").text
    delete(staff, "user", anna.id)
    delete(staff, "user", boris.id, clara.id)
    assert User.objects.filter(is_erased=True).count() == 3
    anna.get("/me", 401)


def test_an_administrator_cannot_shut_themselves_out(staff, root, anna):
    assert "from Settings" in delete(staff, "user", anna.id, root.pk).text
    staff.post(f"/admin/chat/user/{root.pk}/change/", {"username": "root", "display_name": "R"})
    assert User.objects.filter(is_staff=True, is_active=True, display_name="R").exists()
    anna.get("/me")


def test_a_user_added_here_can_log_in(staff, client):
    password = "low tide at noon"
    data = {"username": "dora", "password1": password, "password2": password}
    staff.post("/admin/chat/user/add/", data | {"usable_password": "true"})
    assert client.post("/login", {"username": "dora", "password": password}).status_code == 302


def test_the_audit_trail_cannot_be_edited(staff, anna):
    delete(staff, "user", anna.id)
    [entry] = staff.get("/admin/admin/logentry/").context["cl"].result_list
    for verb in ("change", "delete"):
        response = staff.post(f"/admin/admin/logentry/{entry.pk}/{verb}/", {"post": "yes"})
        assert response.status_code == 403
