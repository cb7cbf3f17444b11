from playwright.sync_api import expect

from chat.factories import UserFactory
from tests.people import Caller, channel_of


def test_a_russian_browser_logs_in_schedules_and_reads_a_live_notice(open_page):
    owner, reader = Caller(), UserFactory(username="vera")
    reader.set_password("высокий прилив")
    reader.save()
    chat_id = channel_of(owner, reader)
    owner.say(chat_id, "Привет!")

    page = open_page(None, f"/chats/{chat_id}", locale="ru-RU")
    page.get_by_label("Логин").fill("vera")
    page.get_by_label("Пароль").fill("высокий прилив")
    page.get_by_role("button", name="Войти").click()
    expect(page.locator("html")).to_have_attribute("data-live", "online")
    expect(page.locator("html")).to_have_attribute("lang", "ru")

    page.locator("#composer-text").fill("Доброе утро!")
    page.get_by_role("button", name="Отправить позже").click()
    page.get_by_role("menuitem", name="Выбрать время").click()
    when = page.get_by_label("Когда", exact=True)
    when.fill("вчера в 9")
    expect(page.get_by_text("Это время уже прошло.")).to_be_visible()
    when.fill("завтра в 9")
    page.get_by_role("button", name="Запланировать").click()
    expect(page.get_by_text("1 отложенное сообщение")).to_be_visible()

    # The notice is published once, in English, for every open tab.
    owner.put(
        f"/chats/{chat_id}/retention/rule", {"history": {"type": "age", "value": 22 * 86_400}}
    )
    expect(page.locator("#timeline")).to_contain_text(
        "хранит сообщения 22 дня: таково собственное правило канала"
    )
