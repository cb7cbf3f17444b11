"""Rules in plain words, in the active language."""

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from retention.rule import Keep, Reason, Rule

MINUTE, HOUR, DAY, YEAR = 60, 3600, 86_400, 365 * 86_400


def amount(keep: Keep) -> str:
    """Such as "500 messages" or "30 days", as the object of "keeps"."""
    value = keep.value
    if keep.type == "count":
        words = ngettext("%(number)s message", "%(number)s messages", value)
    elif value % YEAR == 0:
        words = ngettext("%(number)s year", "%(number)s years", value := value // YEAR)
    elif value % DAY == 0:
        words = ngettext("%(number)s day", "%(number)s days", value := value // DAY)
    elif value % HOUR == 0:
        words = ngettext("%(number)s hour", "%(number)s hours", value := value // HOUR)
    elif value % MINUTE == 0:
        words = ngettext("%(number)s minute", "%(number)s minutes", value := value // MINUTE)
    else:
        words = ngettext("%(number)s second", "%(number)s seconds", value)
    return words % {"number": number_format(value, force_grouping=True)}


def label(rule: Rule) -> str:
    """Short enough for a button."""
    if rule.keep:
        return amount(rule.keep)
    return _("On hold") if rule.held else _("Keeps everything")


def summary(rule: Rule) -> str:
    """What the chat does: "keeps the last 500 messages"."""
    if rule.keep is None:
        return _("keeps everything")
    if rule.keep.type == "age":
        parts = [_("keeps messages for %(age)s") % {"age": amount(rule.keep)}]
    elif rule.keep.value == 1:
        parts = [_("keeps only the last message")]
    else:
        parts = [_("keeps the last %(messages)s") % {"messages": amount(rule.keep)}]
    return ", ".join([*parts, *_limits_of_other_type(rule, by_age=rule.keep.type == "age")])


def reason(rule: Rule, peer_name: str = "") -> str:
    """Why. With `peer_name`, as one of the two people in a direct chat reads it."""
    if peer_name and rule.reason == Reason.MIXED_TYPES:
        return _("your setting and %(name)s's differ in type") % {"name": peer_name}
    if peer_name and rule.reason == Reason.LARGEST:
        return _("that is the larger of your setting and %(name)s's") % {"name": peer_name}
    if rule.reason == Reason.SAVED and rule.keep:
        return _("you chose that for your saved messages")
    return {
        Reason.SITE_HOLD: _("an administrator has put the whole site on hold"),
        Reason.ADMIN_HOLD: _("an administrator has put it on hold"),
        Reason.OWNER_HOLD: _("its owner has put it on hold"),
        Reason.IMPORT_HOLD: _("it has been on hold since it was imported"),
        Reason.RESTORE_HOLD: _("it has been on hold since an archive was put back"),
        Reason.FLOOR: _("that is the least that this site keeps"),
        Reason.CEILING: _("that is the most that this site keeps"),
        Reason.CHANNEL_RULE: _("that is the channel's own rule"),
        Reason.LARGEST: _("that is the largest of its members' settings"),
        Reason.MIXED_TYPES: _("its members' settings differ in type"),
        Reason.DEFAULT: _("that is the site's default"),
        Reason.SAVED: _("saved messages stay until you say otherwise"),
    }[rule.reason]


def of_kept(rule: Rule) -> str:
    """A sentence on how long kept messages stay."""
    count, age = rule.ceiling[:2]
    limits = [amount(Keep("count", count))] if count else []
    limits += [amount(Keep("age", age))] if age else []
    if not limits:
        return _("Kept messages are never pruned.")
    text = _("Kept messages stay within the most that this site keeps: %(limits)s.")
    return text % {"limits": ", ".join(limits)}


def outgoing(rule: Rule, coming: Rule) -> tuple[str, str, str]:
    """The label, summary and reason of a rule that a stricter one is about to replace."""
    keeps = summary(rule)
    if rule.bounds.stricter_than(coming.bounds):
        keeps = _("%(keeps)s, and whatever the coming rule keeps") % {"keeps": keeps}
    if rule.held:
        why = _("its hold has been lifted, but the grace period is not over")
    else:
        why = _("the grace period of its new rule is not over")
    return amount(rule.keep) if rule.keep else _("Keeps everything"), keeps, why


def _limits_of_other_type(rule: Rule, *, by_age: bool) -> list[str]:
    bounds, parts = rule.bounds, []
    if by_age and bounds.count_:
        parts.append(_("at most %(messages)s") % {"messages": amount(Keep("count", bounds.count_))})
    if not by_age and bounds.age:
        parts.append(_("for at most %(age)s") % {"age": amount(Keep("age", bounds.age))})
    if bounds.min_count:
        least = amount(Keep("count", bounds.min_count))
        parts.append(_("but always at least %(messages)s") % {"messages": least})
    if bounds.min_age:
        least = amount(Keep("age", bounds.min_age))
        parts.append(_("but each for at least %(age)s") % {"age": least})
    return parts
