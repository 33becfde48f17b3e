"""Choice questions with holes in place of their texts, for `courseiva.web.stencils`."""

from courseiva.web.stencils import Stencil
from questions.types.base import Json, Line, QuestionType
from questions.versions.breakdowns import Breakdown, Explained
from questions.versions.display import Asked


def has_shape(kind: QuestionType) -> bool:
    """Return whether this type's templates are those that only print a question's texts."""
    return kind.control == "choice" and kind.breakdown_template == QuestionType.breakdown_template


def of_stem(stencil: Stencil, prompt: Json) -> Json:
    case = prompt.get("case")
    return {
        "stem_html": stencil.html(prompt["stem_html"]),
        "case": case and {"title": stencil.text(case["title"]), "html": stencil.html(case["html"])},
    }


def of_asked(stencil: Stencil, asked: Asked) -> Asked:
    ids = {id_: stencil.text(id_) for id_ in asked.order}
    options = [
        {
            "id": ids[each["id"]],
            "html": stencil.html(each["html"]),
            "is_translated": each["is_translated"],
        }
        for each in asked.options
    ]
    prompt = asked.prompt | of_stem(stencil, asked.prompt) | {"options": options}
    response = [ids[id_] for id_ in asked.response]
    name = stencil.text(asked.name)
    return Asked(name, asked.control, prompt, list(ids.values()), response, asked.type)


def of_breakdown(stencil: Stencil, breakdown: Breakdown) -> Breakdown:
    rows = [
        Explained(
            Line(
                "",
                stencil.html(row.line.html),
                row.line.right,
                row.line.chosen,
                text_is_translated=row.line.text_is_translated,
            ),
            stencil.html(row.rationale_html),
            row.is_trap,
            stencil.text(row.letter),
            row.is_rekeyed,
        )
        for row in breakdown.rows
    ]
    feedback: Json = {
        name: stencil.html(breakdown.feedback[name])
        for name in ("explanation_html", "trap_html", "figure_html")
    }
    feedback["references"] = [
        {"title": stencil.text(each["title"]), "url": stencil.text(each["url"])}
        for each in breakdown.feedback["references"]
    ]
    return Breakdown(breakdown.control, {}, feedback, (), rows, breakdown.type)
