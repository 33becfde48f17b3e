"""What a person typed in labs, for "Download my data"."""

from typing import Any

from django.db.models import Q

from courseiva.accounts.models import User
from exams.attempts import disclosure, exposure
from exams.models import Item, LabWork


def collect(user: User) -> list[Any]:
    """Return each lab's steps. Outputs are left out wherever the learner's pages withhold them."""
    works = LabWork.objects.filter(Q(item__attempt__learner=user) | Q(author=user)).order_by("pk")
    works = works.select_related("item__attempt").prefetch_related("steps").defer("state")
    rows = []
    for work in works:
        item = work.item
        fields = ["action", "line", "text", *(["output"] if not item or _is_shown(item) else [])]
        rows.append(
            {
                "question": item.question_id if item else work.draft_id,
                "attempt": str(item.attempt) if item else None,
                "hints": work.hints,
                "helped": work.helped,
                "steps": [{name: getattr(s, name) for name in fields} for s in work.steps.all()],
            }
        )
    return rows


def _is_shown(item: Item) -> bool:
    attempt = item.attempt
    if attempt.instant:
        withheld = exposure.withheld_in(attempt)
    else:
        withheld = exposure.in_unrevealed_assignments(attempt.learner_id, attempt.exam_id)
    return disclosure.reveal(item, attempt, withheld).revealed
