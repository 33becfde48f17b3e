"""A cohort's rule for vouchers, and which of its conditions a learner meets."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from analytics.ability import MIN_EVIDENCE
from analytics.cohorts.standings import Standing
from analytics.models import VoucherRule
from analytics.templatetags.charts import whole_chance
from courseiva.accounts.models import User
from courseiva.phrases import Phrase, Value, nphrase, phrase, sentences, worded
from exams.cohorts import administration, log
from exams.models import Cohort
from questions.blueprints.question_cache import stock_of

PARTS = ("chance", "answers", "per_topic", "mock_days")
LACKS = {
    "chance": pgettext_lazy("in a list", "chance too low"),
    "labs": pgettext_lazy("in a list", "too few labs"),
    "answers": pgettext_lazy("in a list", "too few answers"),
    "per_topic": pgettext_lazy("in a list", "topics not covered"),
    "mock_days": pgettext_lazy("in a list", "no recent mock exam"),
}


class Condition(NamedTuple):
    """One condition of the rule, and where a learner stands on it, in the active language."""

    asks: str
    has: str
    met: bool


class Rule:
    def __init__(self, cohort: Cohort) -> None:
        self.cohort = cohort
        self.stored = VoucherRule.objects.filter(cohort=cohort).first() or VoucherRule()
        self.numbers: dict[str, int] = {part: getattr(self.stored, part) for part in PARTS}
        stock = stock_of(cohort.blueprint)
        counts = stock.counts()
        self.exceeds_the_bank = max(self.stored.answers, MIN_EVIDENCE) > len(stock.entries)
        self._needed = {
            topic: min(self.stored.per_topic, counts[topic])
            for topic, weight in stock.weights.items()
            if weight
        }
        self._mock_since = timezone.now() - timedelta(days=self.stored.mock_days)

    def asks(self) -> dict[str, str]:
        """Return each condition of the rule in words, keyed by part."""
        return {part: str(each) for part, each in self.requirements().items()}

    def requirements(self) -> dict[str, Phrase]:
        """Return each condition of the rule as a phrase, keyed by part.

        The chance of passing is always there: without a verdict nobody can be ranked.
        """
        floor, answers, per_topic, days = self.numbers.values()
        words = {
            "chance": phrase("A chance of passing of at least %(percent)s%%", percent=floor)
            if floor
            else phrase("Enough answers for a prediction"),
            "answers": nphrase(
                "At least %(count)s new question answered",
                "At least %(count)s new questions answered",
                answers,
            ),
            "per_topic": nphrase(
                "At least %(count)s new question answered in every topic",
                "At least %(count)s new questions answered in every topic",
                per_topic,
            ),
            "mock_days": nphrase(
                "A timed mock exam in the last %(count)s day",
                "A timed mock exam in the last %(count)s days",
                days,
            ),
        }
        return {part: words[part] for part in PARTS if self.numbers[part] or part == "chance"}

    def unmet(self, standing: Standing) -> list[str]:
        rule, p_pass, mock = self.stored, standing.p_pass, standing.last_mock
        fails = (
            p_pass is None
            or round(100 * p_pass, 6) < rule.chance
            or bool(rule.chance and (standing.left_blank or standing.labs_needed)),
            standing.evidence < rule.answers,
            bool(self._thin_topics(standing)),
            bool(rule.mock_days) and not (mock and mock >= self._mock_since),
        )
        return [part for part, failed in zip(PARTS, fails, strict=True) if failed]

    def lacks(self, standing: Standing, words: Mapping[str, object] = LACKS) -> str:
        """Return a short list of what the learner lacks, or "" if they meet the rule."""
        if standing.p_pass is None:
            return standing.group if standing.learner else _("Not joined")
        instead = {"chance": "labs"} if standing.labs_needed else {}
        listed = ", ".join(str(words[instead.get(part, part)]) for part in self.unmet(standing))
        return capfirst(listed)

    def conditions(self, standing: Standing) -> list[Condition]:
        return [Condition(str(asks), str(has), met) for asks, has, met in self._checked(standing)]

    def stored_conditions(self, standing: Standing) -> list[list[Any]]:
        """Return the conditions as data, which `conditions_in` words for each later reader."""
        return [[asks.stored(), has.stored(), met] for asks, has, met in self._checked(standing)]

    def _checked(self, standing: Standing) -> list[tuple[Phrase, Phrase, bool]]:
        mock = standing.last_mock and standing.last_mock.astimezone(self.cohort.zone)
        has = {
            "chance": _chance_of(standing),
            "answers": phrase("Answered: %(number)s", number=standing.evidence),
            "per_topic": self._coverage_of(standing),
            "mock_days": phrase("The latest was on %(day)s", day=mock.date())
            if mock
            else phrase("No timed mock exam yet"),
        }
        unmet = self.unmet(standing)
        return [(asks, has[part], part not in unmet) for part, asks in self.requirements().items()]

    def _coverage_of(self, standing: Standing) -> Phrase:
        thin: list[Value] = [f"{name} ({n})" for name, n in self._thin_topics(standing).items()]
        if not thin:
            return phrase("Enough answers in every topic")
        if not standing.evidence:
            return phrase("No answers yet")
        return phrase("Too few in %(topics)s", topics=thin)

    def _thin_topics(self, standing: Standing) -> dict[str, int]:
        has = {topic["name"]: topic["evidence"] for topic in standing.topics}
        return {name: has.get(name, 0) for name, n in self._needed.items() if has.get(name, 0) < n}


def _chance_of(standing: Standing) -> Phrase:
    p_pass = standing.p_pass
    if standing.labs_needed and p_pass is not None:
        return phrase("Not confirmed: too few labs")
    if standing.left_blank:
        return phrase("Not confirmed: the latest mock exam was not passed and had blank answers")
    if p_pass is None:
        return phrase("Known after %(number)s new questions", number=MIN_EVIDENCE)
    return phrase("Estimate: %(chance)s", chance=chance_in_words(p_pass))


def chance_in_words(p_pass: float) -> Phrase:
    """Return a chance of passing as decisions and exports have it: "72%" or "over 95%"."""
    if p_pass < 0.05:
        return phrase("under %(percent)s%%", percent=5)
    if p_pass > 0.95:
        return phrase("over %(percent)s%%", percent=95)
    return sentences(f"{whole_chance(p_pass)}%")


def conditions_in(evidence: Mapping[str, Any]) -> list[Condition]:
    """Return the conditions that a decision kept. Release 0.1.0 kept only their English text."""
    if "wording" in evidence:
        return [Condition(worded(asks), worded(has), met) for asks, has, met in evidence["wording"]]
    return [Condition(*each) for each in evidence.get("conditions", ())]


def offer_vouchers(cohort: Cohort, offered: bool, *, by: User) -> None:
    """Start or stop offering vouchers. Learners see the rule only while they are offered."""
    if cohort.offers_vouchers != offered:
        administration.change(cohort, {"offers_vouchers": offered}, by=by)


@transaction.atomic
def set_rule(cohort: Cohort, numbers: dict[str, int], *, by: User) -> None:
    """Save the cohort's voucher rule, and offer vouchers. Past decisions keep their own rule."""
    offer_vouchers(cohort, True, by=by)
    VoucherRule.objects.update_or_create(cohort=cohort, defaults=numbers)
    conditions: list[Value] = [*Rule(cohort).requirements().values()]
    summary = phrase("Changed the voucher rule: %(conditions)s", conditions=conditions)
    log.record(by, cohort, "voucher.rule", summary)
