"""Who has seen which key on the public pages. A visitor's are in the session until they sign in."""

from collections.abc import Callable, Collection, Mapping
from datetime import datetime
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import ngettext

from courseiva.accounts.models import User
from courseiva.plugins import Plugins
from questions.catalog import first_answers
from questions.models import Question, Reveal
from questions.versions.display import gist_of

SESSION_KEY = "reveals"

BACKDATING_HOOKS = Plugins[Callable[[User, Mapping[int, datetime]], None]]("BACKDATING_HOOKS")


def record(request: HttpRequest, questions: Collection[int]) -> None:
    """Record that this visitor has seen these questions' keys. Only the first time counts."""
    if isinstance(request.user, User):
        reveals = [Reveal(learner=request.user, question_id=pk) for pk in questions]
        Reveal.objects.bulk_create(reveals, ignore_conflicts=True)
    else:
        new = dict.fromkeys(map(str, questions), timezone.now().isoformat())
        request.session[SESSION_KEY] = new | request.session.get(SESSION_KEY, {})


def revealed(request: HttpRequest, questions: Collection[int]) -> set[int]:
    if isinstance(request.user, User):
        reveals = request.user.reveals.filter(question__in=questions)
        return set(reveals.values_list("question", flat=True))
    return {pk for pk in questions if str(pk) in request.session.get(SESSION_KEY, {})}


def carry_over(request: HttpRequest, user: User, **signal: Any) -> None:
    """Move the session's reveals and first answers to the account, on signing in or up.

    Each reveal keeps its own time, since answers may have been given since.
    """
    noted = request.session.get(SESSION_KEY)
    if not noted:
        return
    existing = Question.objects.filter(pk__in=noted).values_list("pk", flat=True)
    times = {pk: datetime.fromisoformat(noted[str(pk)]) for pk in existing}
    with transaction.atomic():
        known = dict(user.reveals.filter(question__in=times).values_list("question", "at"))
        earlier = {pk: at for pk, at in times.items() if pk not in known or at < known[pk]}
        for hook in BACKDATING_HOOKS:
            hook(user, earlier)
        # Between the two, or an answer would be spent by the reveal that followed it.
        saved = first_answers.carry_over(request, user)
        Reveal.objects.bulk_create(
            (Reveal(learner=user, question_id=pk, at=at) for pk, at in earlier.items()),
            update_conflicts=True,
            unique_fields=["learner", "question"],
            update_fields=["at"],
        )
    del request.session[SESSION_KEY]
    if saved:
        told = ngettext(
            "Your progress is saved: %(count)d answer is now in your history.",
            "Your progress is saved: %(count)d answers are now in your history.",
            saved,
        )
        messages.success(request, told % {"count": saved}, fail_silently=True)


def personal_data(user: User) -> list[dict[str, Any]]:
    """Return the user's reveals. A question's wording is given only while it is public."""
    rows = user.reveals.order_by("at").values_list(
        "question__exam__code",
        "question__ref",
        "at",
        "question__pool",
        "question__live__prompt__stem_html",
    )
    return [
        {"exam": exam, "question": ref, "at": at}
        | {"wording": gist_of(stem) if stem and pool == Question.Pool.PUBLIC else None}
        for exam, ref, at, pool, stem in rows
    ]
