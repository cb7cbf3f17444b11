import pytest
from django.utils import translation

from delayed.times.wording import describe


@pytest.mark.parametrize(
    ("rule", "english", "russian"),
    [
        ("DAILY", "Every day", "Каждый день"),
        ("DAILY;INTERVAL=21;COUNT=2", "Every 21 days, 2 times", "Каждый 21 день, 2 раза"),
        ("WEEKLY;BYDAY=FR,MO,TU,WE,TH", "Every weekday", "По будням"),
        (
            "WEEKLY;INTERVAL=2;BYDAY=TH,MO",
            "Every 2 weeks on Mondays and Thursdays",
            "Каждые 2 недели по понедельникам и четвергам",
        ),
        ("MONTHLY;BYDAY=-1FR", "Every month on the last Friday", "Каждый месяц: последняя пятница"),
        (
            "MONTHLY;BYDAY=2TU,-2SU,WE",
            "Every month on the 2nd Tuesday, the 2nd Sunday from the end and all Wednesdays",
            "Каждый месяц: 2-й вторник, 2-е воскресенье с конца и по средам",
        ),
        (
            "MONTHLY;BYMONTHDAY=-1,11,21",
            "Every month on the 11th, the 21st and the last day",
            "Каждый месяц: 11-е число, 21-е число и последний день",
        ),
        (
            "MONTHLY;BYMONTHDAY=13;BYDAY=FR",
            "Every month on the 13th, but only on Fridays",
            "Каждый месяц: 13-е число, но только по пятницам",
        ),
        (
            "YEARLY;BYMONTHDAY=3",
            "Every year on the 3rd of each month",
            "Каждый год: 3-е число каждого месяца",
        ),
        (
            "YEARLY;UNTIL=20301231T233000Z",
            "Every year, until Jan. 1, 2031",
            "Каждый год, по 1 января 2031 г.",
        ),
    ],
)
def test_any_rule_has_words_in_both_languages(rule, english, russian):
    for language, words in (("en", english), ("ru", russian)):
        with translation.override(language):
            assert describe(f"FREQ={rule}", "Europe/Berlin") == words
