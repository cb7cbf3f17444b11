import pytest

from attention import keywords


@pytest.mark.parametrize(
    ("keyword", "text", "found"),
    [
        ("ferry", "the _FERRY_, at six", True),
        ("ferry", "ferryman", False),
        ("ferry*", "ferryman", True),
        ("man*", "ferryman", False),
        ("отчёт*", "Нет ОТЧЕТА", True),
        ("café", "cafe\N{COMBINING ACUTE ACCENT}", True),
        ("low tide", "low\ntide", True),
        ("c++", "in C++ again", True),
        ("a.c", "abc", False),
        ("(x", "a (x b", True),
    ],
)
def test_matching(keyword, text, found):
    assert keywords.occur_in(text, (keyword,)) is found


def test_a_list_is_taken_as_people_type_it(anna):
    typed = {"keywords": [" ferry,  low   tide;\r\nferry, ", "деплой*"]}
    assert anna.patch("/me/notifications", typed)["keywords"] == ["ferry", "low tide", "деплой*"]
    anna.patch("/me/notifications", {"show_text": False})
    kept = {"keywords": ["ferry", "low tide", "деплой*"], "show_text": False}
    assert anna.get("/me/notifications") == kept


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("*", "beginning of a word"),
        ("f*y", "beginning of a word"),
        ("x" * 61, "at most 60"),
        (",".join(map(str, range(51))), "at most 50"),
        ("a\0", "NUL"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(anna, typed, cause):
    anna.patch("/me/notifications", {"keywords": ["ferry"]})
    refusal = anna.patch("/me/notifications", {"keywords": [typed]}, 400)
    assert cause in refusal["error"]["message"]
    assert anna.get("/me/notifications")["keywords"] == ["ferry"]
