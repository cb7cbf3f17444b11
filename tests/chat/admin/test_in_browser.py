from django.apps import apps
from django.contrib import admin
from playwright.sync_api import expect

from chat.models import AuditEntry, Chat


def test_every_model_is_registered_but_the_audit_trail_which_has_its_own_page():
    models = apps.get_app_config("chat").get_models()
    assert [one for one in models if not admin.site.is_registered(one)] == [AuditEntry]


def test_admin_works_under_the_security_policy(open_page, root, anna, boris):
    """A breach of the policy is a console error, which fails the test."""
    page = open_page(root, "/admin/chat/chat/add/")
    page.get_by_label("Kind").select_option("direct")
    for row, name in enumerate(["anna", "boris"]):
        page.locator(f"#members-{row} .select2-selection").click()
        page.get_by_role("option", name=name).click()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".messagelist")).to_contain_text("added successfully")
    assert Chat.objects.get().pair == Chat.pair_of(anna.id, boris.id)

    page.locator(".field-member_list a").click()
    expect(page.locator("#result_list tbody tr")).to_have_count(2)
    for path in ["admin/logentry/", "chat/apitoken/", "chat/user/add/", f"chat/user/{anna.id}/"]:
        assert page.goto(f"/admin/{path}").ok


def test_a_list_is_accessible(open_page, axe, root, chat):
    axe(open_page(root, "/admin/chat/chat/"))
