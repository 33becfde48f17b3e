"""Regions of the question's image to select. A row names a region, and its `match` is the area."""

from collections.abc import Iterator

from courseiva.translation import gettext, gettext_lazy, ngettext
from questions.records import Question
from questions.types.areas import Point, corners_of, size_of
from questions.types.base import Json, Line, QuestionType, Render, Rows
from questions.types.single import Single
from questions.types.text import letter

_LETTERED = '<div class="listed-match"><span class="letter">{}</span> <div>{}</div></div>'


def _top_left(corners: list[Point]) -> Point:
    return min(corners, key=lambda corner: (corner[1], corner[0]))


class Hotspot(Single):
    label = gettext_lazy("Hotspot")
    editor_fields = ("options", "correct", "trap", "match")
    editor_help = gettext_lazy(
        "Each row is a region. Learners see its text, so use a name that does not reveal "
        "the answer. Mark each region that they must select as correct."
    )
    editor_match_label = gettext_lazy("Area in percent: left, top, width, height")
    editor_template = "admin/authoring/hotspot.html"
    editor_script = "js/admin/hotspot.js"
    is_one_of_many = False
    control = "hotspot"
    control_script = "js/controls/hotspot.js"
    breakdown_heading = gettext_lazy("Each region")
    breakdown_template = "questions/breakdown_regions.html"

    def faults(self, question: Question) -> Iterator[str]:
        if not question.image or question.image.shown != "question":
            yield gettext("It needs an image that is shown with the question.")
        yield from super().faults(question)
        areas = [tuple(corners_of(row.match)) for row in question.options]
        for number, corners in enumerate(areas, 1):
            if not corners:
                yield gettext(
                    "Region %(number)d needs an area inside the image, such as “10, 20, 30, 15”."
                ) % {"number": number}
            elif corners in areas[: number - 1]:
                yield gettext("Region %(number)d has the same area as another.") % {
                    "number": number
                }

    def key_faults(self, keys: int) -> Iterator[str]:
        return iter(())

    def warnings(self, question: Question) -> Iterator[str]:
        yield from QuestionType.warnings(self, question)
        if question.options and all(row.correct for row in question.options):
            yield gettext("Every region is marked as correct.")

    def prompt(self, question: Question, rows: Rows, render: Render) -> Json:
        """Regions are lettered in reading order, because the author may draw the key first."""
        corners = {id_: corners_of(row.match) for id_, row in rows}
        rows = sorted(rows, key=lambda row: _top_left(corners[row[0]])[::-1])
        regions = [
            {
                "id": id_,
                "letter": letter(place),
                "points": " ".join(f"{x:g},{y:g}" for x, y in corners[id_]),
                "letter_at": [f"{each:g}%" for each in _top_left(corners[id_])],
            }
            for place, (id_, _) in enumerate(rows)
        ]
        regions.sort(key=lambda region: -size_of(corners[str(region["id"])]))  # small ones on top
        return {
            "options": [{"id": id_, "html": render(row.text), "pinned": True} for id_, row in rows],
            "choose": sum(row.correct for _, row in rows),
            "data": {"regions": regions},
        }

    def stem_parts(self, stem_html: str, figure_html: str) -> Json:
        parts = super().stem_parts(stem_html, figure_html)
        return parts | {"lead_html": stem_html, "figure_html": figure_html}

    def instruction(self, choose: int) -> str:
        if choose == 1:
            return gettext("Select one region, in the image or in the list.")
        return ngettext(
            "Select %(count)d region, in the image or in the list.",
            "Select %(count)d regions, in the image or in the list.",
            choose,
        ) % {"count": choose}

    def schema_org_type(self, prompt: Json) -> str:
        return ""

    def lines(
        self, options: list[Json], prompt: Json, key: Json, response: list[str]
    ) -> list[Line]:
        lettered = [
            each | {"html": _LETTERED.format(letter(place), each["html"])}
            for place, each in enumerate(options)
        ]
        return super().lines(lettered, prompt, key, response)
