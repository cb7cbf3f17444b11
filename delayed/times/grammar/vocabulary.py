"""Every word that a typed time may hold, and the term that the grammar knows it by."""

import re

WEEKDAYS = {
    "mon": ("monday|mon|пнд?|пон|понедельника?", "mondays|понедельникам"),
    "tue": ("tuesday|tu|tues?|вт|втр|вторника?", "tuesdays|вторникам"),
    "wed": ("wednesday|we|weds?|ср|срд|сред[ауы]", "wednesdays|средам"),
    "thu": ("thursday|thu|thurs?|чт|чтв|четверга?", "thursdays|четвергам"),
    "fri": ("friday|fri?|пт|птн|пятниц[ауы]", "fridays|пятницам"),
    "sat": ("saturday|sat?|сбт?|суб|суббот[ауы]", "saturdays|субботам"),
    "sun": ("sunday|sun?|вс|вск|воскресен[ьи][ея]", "sundays|воскресеньям"),
}
MONTHS = {
    "jan": "jan(uary)?|янв(ар[ья])?",
    "feb": "feb(ruary)?|февр?|феврал[ья]",
    "mar": "mar(ch)?|мар(та?)?",
    "apr": "apr(il)?|апр(ел[ья])?",
    "may": "may|ма[йя]",
    "jun": "june?|июн[ья]?",
    "jul": "july?|июл[ья]?",
    "aug": "aug(ust)?|авг(уста?)?",
    "sep": "sept?|september|сент?|сентябр[ья]",
    "oct": "oct(ober)?|окт(ябр[ья])?",
    "nov": "nov(ember)?|ноя|нояб|ноябр[ья]",
    "dec": "dec(ember)?|дек(абр[ья])?",
}
_UNITS = {
    "second": "s|secs?|seconds?|сек|секунд[ауы]?",
    "minute": "m|mins?|minutes?|м|мин|минут(к?у|[аы]|ок)?",
    "hour": "h|hrs?|hours?|ч|час(а|у|ов|ам|ик)?",
    "day": "d|days?|д|дн|день|дней|дням|сутки|суток",
    "week": "w|wks?|weeks?|нед|недел[еиьюя]",
    "month": "mos?|months?|мес|месяц(а|е|ев)?",
    "year": "y|yrs?|years?|г|год[ау]?|лет",
    "2 week": "fortnight",
    "10 year": "decade",
    "working": "working|business|work|рабоч(ий|их|его|им)|будн(ий|их|им)",
    "working day": "weekday|workday",
    "weekend": "weekend|выходн(ой|ые)",
}
_NUMBERS = {
    **{
        str(number): spellings
        for number, spellings in enumerate(
            """one|один|одн[ау] two|couple|дв[ае]|двое|пар[ау] three|три|трое four|четыре five|пять
            six|шесть seven|семь eight|восемь nine|девять ten|десять eleven|одиннадцать
            twelve|двенадцать thirteen|тринадцать fourteen|четырнадцать fifteen|пятнадцать
            sixteen|шестнадцать seventeen|семнадцать eighteen|восемнадцать nineteen|девятнадцать
            twenty|двадцать""".split(),  # noqa: SIM905
            start=1,
        )
    },
    "30": "thirty|тридцать",
    "40": "forty|сорок",
    "50": "fifty|пятьдесят",
    "60": "sixty|шестьдесят",
    "70": "seventy|семьдесят",
    "80": "eighty|восемьдесят",
    "90": "ninety|девяносто",
    "a": "an?",
    "half": "half|пол|половин(а|е|у|ой)",
    "quarter": "quarter|четверть",
    "1.5": "полтор[аы]",
    "half hour": "полчас(ик)?а",
    "half year": "полгода",
    "th": "st|nd|rd|th|-?(о?го|о?е|[ыо]?й|у?ю)|числ[оа]",
    "1 th": "first|перв(ый|ую|ое|ая|ого)",
    "2 th": "втор(ой|ую|ое|ая|ого)",
    "3 th": "third|трет(ий|ью|ье|ья|ьего)",
    "4 th": "fourth|четверт(ый|ую|ое|ая|ого)",
    "5 th": "fifth|пят(ый|ую|ое|ая|ого)",
    "6 th": "sixth|шестого",
    "7 th": "seventh|седьмого",
    "8 th": "eighth|восьмого",
    "9 th": "ninth|девятого",
    "10 th": "tenth|десятого",
    "11 th": "eleventh|одиннадцатого",
    "12 th": "twelfth|двенадцатого",
    "last": "last|последн(ий|юю|ее|яя|его)",
}
_HOURS_UNDER_WAY = """первого второго третьего четвертого пятого шестого седьмого восьмого девятого
    десятого одиннадцатого двенадцатого""".split()  # noqa: SIM905
# What follows "без". They are no plain numbers, or "без двадцати пять" would hold 25.
MINUTES_BEFORE = {"пяти": 5, "десяти": 10, "четверти": 15, "пятнадцати": 15, "двадцати": 20}
_TIMES_OF_DAY = {
    **{f"half {hour} th": f"пол{name}" for hour, name in enumerate(_HOURS_UNDER_WAY, start=1)},
    **{word: word for word in ["без", *MINUTES_BEFORE]},
    "am": r"am|a\.m",
    "pm": r"pm|p\.m|p",
    "oclock": "o['’]?clock",
    "noon": "noon|midday|полдень|полудню",
    "midnight": "midnight|полночь|полуночи",
    "morning": "morning|утро|утром|утру",
    "afternoon": "afternoon",
    "evening": "evening|вечер(ом|у)?",
    "night": "night",
    "today night": "tonight|tonite",
    # These cover other hours than any English word, or have a second meaning.
    "утра": "утра",
    "днем": "днем",
    "дня": "дня",
    "вечера": "вечера",
    "ночью": "ночью?",
    "ночи": "ночи",
    "start": "start|beginning|начал[еоу]",
    "end": "end|конец|конц[еу]",
    "end day": "eod|cob",
    "end week": "eow",
}
_OTHER_WORDS = {
    "now": "now|сейчас",
    "today": "today|сегодня",
    "tomorrow": "tomorrow|tmrw?|tomorow|tommorr?ow|завтра",
    "послезавтра": "послезавтра",
    "послепослезавтра": "послепослезавтра",
    "yesterday": "yesterday|вчера",
    "this": "this|эт(от|у|о|ой|ом|им|ого)",
    "next": "next|след|следующ(ий|ую|ее|ей|ем|его)",
    "coming": "coming|ближайш(ий|ую|ее)",
    "in": r"in|after|\+|через|спустя",
    "later": "later",
    "ago": "ago|назад",
    "about": "about|around|approx|~|примерно|около",
    "at": "at|t|@|во?",
    "on": "on|by|на|ко?",
    "the": "the",
    "of": "of",
    "and": "and|&|и",
    "past": "past",
    "to": "to|through|thru",
    "from": "from|starting|со?|начиная",
    "until": "until|till?|до",
    "по": "по",
    "times": "times|once|раза?",
    "every": "every|each|кажд(ый|ую|ое|ые|ого|ым)",
    "other": "other",
    "every day": "daily|everyday|ежедневно",
    "every week": "weekly|еженедельно",
    "every 2 week": "fortnightly",
    "every month": "monthly|ежемесячно",
    "every year": "yearly|annually|ежегодно",
    "every working day": "weekdays|workdays|будни|будням",
    "every weekend": "weekends|выходным",
    "every morning": "mornings|утрам",
    "every evening": "evenings|вечерам",
    "-": "[-–—]",
    ",": "[,;]",
    "": r"[.!'’]",
}
_SPELLINGS = [
    (re.compile(spellings), term)
    for term, spellings in {
        **{term: one for term, (one, _many) in WEEKDAYS.items()},
        **{f"every {term}": many for term, (_one, many) in WEEKDAYS.items()},
        **MONTHS,
        **_UNITS,
        **_NUMBERS,
        **_TIMES_OF_DAY,
        **_OTHER_WORDS,
    }.items()
]


def term_for(word: str) -> str | None:
    word = word.lower().replace("ё", "е")
    return next((term for spelling, term in _SPELLINGS if spelling.fullmatch(word)), None)
