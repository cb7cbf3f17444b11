from chat.models import User
from tests.pages import Form, browser_of


def test_a_stale_profile_form_saves_only_what_was_changed_in_it(anna):
    form = Form(browser_of(anna.user), "/settings", "display_name")
    anna.patch("/me/settings", {"theme": "dark", "time_zone": "Asia/Tokyo"})
    form.submit(display_name="Anna Berg", theme="light")
    saved = anna.get("/me/settings")
    assert (anna.get("/me")["name"], saved["theme"], saved["time_zone"]) == (
        "Anna Berg",
        "light",
        "Asia/Tokyo",
    )


def test_a_stale_admin_form_gives_no_rights_back(admin, anna):
    admin.patch("/site/users/anna", {"is_staff": True})
    form = Form(browser_of(admin.user), f"/admin/chat/user/{anna.id}/change/", "display_name")
    admin.patch("/site/users/anna", {"is_staff": False, "is_active": False})
    assert form.submit(display_name="Anna Berg").status_code == 302
    saved = User.objects.get(pk=anna.id)
    assert (saved.display_name, saved.is_staff, saved.is_active) == ("Anna Berg", False, False)


def test_a_box_can_still_be_unticked(admin, anna):
    form = Form(browser_of(admin.user), f"/admin/chat/user/{anna.id}/change/", "display_name")
    form.submit(is_active=None)
    anna.get("/me", 401)
