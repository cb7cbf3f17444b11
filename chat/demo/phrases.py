"""What the test users talk about. `{words}` are filled in once per exchange."""

CHANNELS = {
    "general": "Everything that fits nowhere else",
    "product": "What we build next, and why",
    "design": "Sketches, reviews and type",
    "backend": "Servers, queues and queries",
    "frontend": "Everything in the browser",
    "support": "Questions from customers",
    "releases": "What went out, and when",
    "marketing": "Launches, posts and numbers",
    "operations": "Keeping the lights on",
    "research": "What we learned this week",
    "planning": "Dates and priorities",
    "random": "Lunch, books and weekends",
}

WORDS = {
    "feature": [
        "checkout", "search", "onboarding", "billing", "calendar", "export", "dashboard",
        "sign-in", "reports", "inbox", "profile", "pricing",
    ],
    "day": ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"],
    "hour": ["9:30", "10:00", "11:15", "13:30", "14:00", "15:30", "16:00"],
    "browser": ["Firefox", "Safari", "Chrome", "an old Android phone", "a tablet"],
    "cause": [
        "a missing index", "a stale cache", "a time zone mix-up", "an off-by-one",
        "a retry without a limit", "an expired certificate", "a typo in the config",
    ],
    "food": ["ramen", "tacos", "falafel", "pizza", "dumplings", "curry", "soup"],
    "outing": ["hiking", "to the coast", "to a concert", "climbing", "to the flea market"],
    "document": ["proposal", "roadmap", "release notes", "style guide", "interview summary"],
    "few": ["two", "three", "four", "five"],
    "percent": [str(number) for number in range(4, 40)],
    "version": [f"{major}.{minor}" for major in (2, 3, 4) for minor in range(12)],
}  # fmt: skip

# An exchange is a list of turns: who speaks (0, 1 or 2), then the ways they might put it.
# `{a}`, `{b}` and `{c}` mention those three.
EXCHANGES: list[list[tuple[int, list[str]]]] = [
    [
        (0, ["Is the {feature} page slow for anyone else?", "{feature} keeps timing out for me"]),
        (1, ["Same here, on {browser}", "Yes, since about {hour}", "It just took ten seconds"]),
        (2, ["Looking.", "On it", "I'll check the logs"]),
        (2, ["Found it: {cause}.", "It was {cause}. Of course it was."]),
        (2, ["The fix is out. {a} could you try again?", "Deployed, please have another go"]),
        (0, ["Much better, thanks!", "Instant now 🎉", "Works for me 👍"]),
    ],
    [
        (0, ["Lunch? I'm thinking {food}", "Anyone up for {food} today?"]),
        (1, ["Always", "Count me in", "Again? Fine, yes"]),
        (2, ["I brought my own, but I'll walk with you", "Give me {few} minutes"]),
        (0, ["Downstairs in ten, then", "See you at the door"]),
    ],
    [
        (0, ["The {document} is ready for comments", "I've rewritten the {document}. Be honest."]),
        (1, ["Reading it now", "I'll get to it after {hour}"]),
        (1, ["I left {few} comments, all small", "Good overall. The {feature} part lost me."]),
        (0, ["Fair. I'll tighten it by {day}.", "Thanks {b}, that helps"]),
    ],
    [
        (0, ["**{version}** is on staging:\n- faster {feature}\n- a fix for {cause}"]),
        (1, ["Checked on {browser}, looks right", "Smoke tests pass ✅"]),
        (2, ["Can it wait until {day}? Support is thin today.", "No objections from me"]),
        (0, ["{day} at {hour} it is", "I'll schedule the announcement for {day}"]),
    ],
    [
        (0, ["Can we move the {feature} review to {day}?", "{b} do you have time on {day}?"]),
        (1, ["{hour} works for me", "Only before {hour}, sorry"]),
        (2, ["I'm out that day, but go ahead", "Fine by me"]),
        (0, ["Invitation sent", "Done. I'll take notes."]),
    ],
    [
        (0, ["A customer can't open {feature} on {browser}", "Third report today on {feature}"]),
        (1, ["Do we know which version?", "Is there a request id?"]),
        (0, ["{version}, and it began on {day}", "They're on {version}"]),
        (1, ["That smells like {cause}", "Probably {cause}. I can reproduce it."]),
        (0, ["I'll tell them a fix is coming", "Thanks, I'll pass that on"]),
    ],
    [
        (0, ["Use of {feature} is up {percent}% since {version} 📈"]),
        (1, ["Is that people or visits?", "Nice! Do we know why?"]),
        (0, ["People. I checked twice.", "My guess is the shorter form"]),
        (2, ["That belongs in the {document}", "Well done, everyone"]),
    ],
    [
        (0, ["Morning ☕", "Good morning, all", "Hello from a very late train"]),
        (1, ["Morning! How was your time off?", "Hi {a}, do anything nice?"]),
        (0, ["We went {outing}. Highly recommended.", "Went {outing}, got rained on, no regrets"]),
        (2, ["Jealous. I assembled shelves.", "Pictures, please"]),
    ],
    [
        (0, ["Why is this empty?\n```sql\nSELECT * FROM orders WHERE paid = NULL;\n```"]),
        (1, ["You want `IS NULL`", "`= NULL` is never true. Try `IS NULL`."]),
        (0, ["I knew that. I *did* know that.", "🤦 thank you"]),
    ],
    [
        (0, ["Today: finishing {feature}, then the {document}", "Nearly done with {feature}"]),
        (1, ["Reviews all morning, then chasing {cause}", "I'm testing {version} on {browser}"]),
        (2, ["Interviews until {hour}, so slow to answer", "Nothing blocking here"]),
    ],
    [
        (0, ["I have {few} sketches for the new {feature}. Who has a minute?"]),
        (1, ["The second is the clearest", "I like the one with fewer buttons"]),
        (2, ["How does it look on {browser}?", "Is the grey text readable enough?"]),
        (0, ["Good point, I'll check", "I'll bring a new round on {day}"]),
    ],
]  # fmt: skip
