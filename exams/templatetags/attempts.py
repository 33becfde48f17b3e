"""The parts that the exam room and a result repeat for each question. Stencils make them cheap."""

from typing import Any

from django import template
from django.utils.safestring import SafeString

from courseiva.web.stencils import Stencil
from exams.attempts.disclosure import ShownItem
from exams.attempts.results import Row
from exams.templatetags.guide import note_for
from exams.templatetags.practice import annotation_of
from questions.templatetags.exam_text import exam_language
from questions.versions import shapes

register = template.Library()


def _include(context: template.RequestContext, name: str, values: dict[str, Any]) -> SafeString:
    assert context.template
    with context.push(values):
        return context.template.engine.get_template(name).render(context)


def _render(
    context: template.RequestContext, stencil: Stencil, name: str, values: dict[str, Any]
) -> SafeString:
    return stencil.render(name, values | {"exam": {"language": exam_language(context)}})


def _study_note(context: template.RequestContext, shown: ShownItem) -> Any:
    attempt = context["attempt"]
    return note_for(context, attempt.exam, shown.item.question_id, attempt.blueprint_id)


def _shape_of_note(stencil: Stencil, note: Any) -> dict[str, str] | None:
    names = ("url", "label", "language")
    return {name: stencil.text(getattr(note, name)) for name in names} if note else None


@register.simple_tag(takes_context=True)
def room_item(context: template.RequestContext, shown: ShownItem, state: str) -> SafeString:
    """Render one of the room's `items`. `state` is JSON for its script."""
    name, asked, stencil = "exams/room/item.html", shown.asked, Stencil()
    texts: dict[str, Any] = {
        "position": shown.item.position,
        "length": len(context["items"]),
        "item_json": state,
    }
    if not shapes.has_shape(asked.kind):
        return _include(context, name, texts | {"asked": asked})
    holes = {key: stencil.text(value) for key, value in texts.items()}
    return _render(context, stencil, name, holes | {"asked": shapes.of_asked(stencil, asked)})


@register.simple_tag(takes_context=True)
def result_row(context: template.RequestContext, row: Row, result_url: str) -> SafeString:
    stencil = Stencil()
    shape = row._replace(position=stencil.text(row.position), gist=stencil.text(row.gist))
    values = {"row": shape, "result_url": stencil.text(result_url)}
    return _render(context, stencil, "exams/result/row.html", values)


@register.simple_tag(takes_context=True)
def trap(context: template.RequestContext, name: str, caught: list[ShownItem]) -> SafeString:
    """Render a misconception, with the questions in which it caught the learner."""
    stencil = Stencil()
    questions = [
        {
            "position": stencil.text(shown.item.position),
            "gist": stencil.text(shown.gist),
            "trap_html": stencil.html(shown.item.version.feedback["trap_html"]),
            "note": _shape_of_note(stencil, _study_note(context, shown)),
        }
        for shown in caught
    ]
    values = {"name": stencil.text(name), "questions": questions}
    return _render(context, stencil, "exams/result/trap.html", values)


@register.simple_tag(takes_context=True)
def printed_item(context: template.RequestContext, shown: ShownItem, result_url: str) -> SafeString:
    """Render a question with its explanation and the learner's own note."""
    name, item, stencil = "exams/result/printed.html", shown.item, Stencil()
    annotation, note = annotation_of(context, item), _study_note(context, shown)
    texts = {"position": str(item.position), "result_url": result_url, "own_note": annotation.note}
    values: dict[str, Any] = {"standing": shown.standing, "bookmarked": annotation.bookmarked}
    if item.correction_id or not (shown.breakdown and shapes.has_shape(item.version.kind)):
        values |= {"item": item, "prompt": item.version.prompt, "breakdown": shown.breakdown}
        return _include(context, name, values | texts | {"study_note": note})
    values |= {key: stencil.text(value) for key, value in texts.items()}
    values |= {
        "item": {"correction": None},
        "prompt": shapes.of_stem(stencil, item.version.prompt),
        "breakdown": shapes.of_breakdown(stencil, shown.breakdown),
        "study_note": _shape_of_note(stencil, note),
    }
    return _render(context, stencil, name, values)
