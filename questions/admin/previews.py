"""A draft as the learner will see it."""

from random import Random

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from questions import images
from questions.admin.attachments import inline_url
from questions.authoring import drafts, snapshots, wording
from questions.authoring.drafts import Draft
from questions.models import Case
from questions.versions.breakdowns import breakdown
from questions.versions.display import Asked


def preview_of(draft: Draft) -> SafeString:
    """Shuffled afresh each time. Nothing is stored. The draft must be free of lint errors."""
    version = snapshots.compose(draft)
    order = version.kind.arrange(version.prompt, Random())
    right = version.kind.right_response(version.key)
    context = {
        "asked": Asked.of(version, order),
        "breakdown": breakdown(version, order, right),
        "exam": draft.row.exam,
    }
    html = str(render_to_string("admin/authoring/preview.html", context))
    for image in draft.images.values():
        html = html.replace(f'src="{image.get_absolute_url()}"', f'src="{inline_url(image)}"')
    return mark_safe(html)


def case_study_of(case: Case) -> dict[str, object]:
    """Return a case study as learners would see it, and the digest of that text."""
    stored = images.load([case.images])
    record = drafts.case_record(case, stored)
    return {
        "case_study": snapshots.case_prompt(record, stored),
        "case_shown": wording.digest_of_case(record),
    }
