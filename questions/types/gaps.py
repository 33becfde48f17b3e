"""A text with gaps, written `[[1]]` in the stem. A row's `match` is the number of its gap.

A gap that has an incorrect row is a drop-down list, and is answered with "NUMBER:OPTION_ID".
Any other is typed, is answered with "NUMBER:TEXT", and is graded as a short text is.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from html import escape

from courseiva.errors import InputError
from courseiva.text import render
from courseiva.translation import gettext, gettext_lazy
from questions.records import Option, Question
from questions.types import gap_marks
from questions.types.base import (
    MAX_OPTIONS,
    Choice,
    Json,
    Line,
    Render,
    Rows,
    check_ids,
    text_faults,
)
from questions.types.parts import InParts, by_part, check_parts
from questions.types.short import Short
from questions.types.text import text_of

_SHORT = Short()


def _by_gap(rows: Rows) -> dict[str, list[tuple[str, Option]]]:
    gaps = defaultdict(list)
    for id_, row in rows:
        gaps[row.match.strip()].append((id_, row))
    return {number: gaps[number] for number in sorted(gaps, key=lambda number: number.zfill(2))}


def _is_typed(rows: Rows) -> bool:
    return all(row.correct for _, row in rows)


def _first_key(rows: Rows) -> str:
    id_, row = next(each for each in rows if each[1].correct)
    return row.text.strip().replace("\\*", "*") if _is_typed(rows) else id_


def _answer_for(key: Json, gap: Json, given: str) -> Json | None:
    if gap["typed"]:
        return next((each for each in gap["answers"] if _SHORT.fits(key, each, given)), None)
    return next((each for each in gap["answers"] if each["id"] == given), None)


class Gaps(InParts):
    label = gettext_lazy("Gaps")
    editor_fields = ("options", "correct", "trap", "match", "shuffle", "case_sensitive")
    editor_formatted = ()
    editor_help = gettext_lazy(
        "Write <code>[[1]]</code>, <code>[[2]]</code> and so on in the question text. Give each "
        "row the number of its gap. A gap with an incorrect row is a drop-down list. In a gap with "
        "only correct rows, learners type the answer, and <code>*</code> matches any text."
    )
    editor_match_label = gettext_lazy("Gap number")
    control = "gaps"
    unfinished = gettext_lazy("Fill in every gap.")
    spells_every_part = False
    breakdown_heading = gettext_lazy("Each gap")

    def faults(self, question: Question) -> Iterator[str]:
        html = gap_marks.with_gaps(render(question.stem, question.text_format))
        marks = Counter(gap_marks.numbers_in(html))
        gaps = _by_gap([("", row) for row in question.options])
        if not marks:
            yield gettext("The question text has no gap. Write [[1]] where the first one goes.")
        if "" in gaps:
            yield gettext("Every row needs the number of its gap.")
        if len(marks) > MAX_OPTIONS:
            yield gettext("It has too many gaps. The limit is %(most)d.") % {"most": MAX_OPTIONS}
        for number in filter(None, dict.fromkeys([*marks, *gaps])):
            rows = gaps.get(number, [])
            for fault in _gap_faults(marks[number], rows):
                yield gettext("Gap %(gap)s: %(fault)s") % {"gap": number[:20], "fault": fault}

    def prompt(self, question: Question, rows: Rows, render: Render) -> Json:
        gaps = _by_gap(rows)
        menus = {number: [] if _is_typed(own) else own for number, own in gaps.items()}
        options = [
            {"id": id_, "html": escape(row.text), "pinned": not question.shuffle}
            for own in menus.values()
            for id_, row in own
        ]
        listed = [
            {"number": number, "options": sorted(id_ for id_, _ in own)}
            for number, own in menus.items()
        ]
        capitals = question.case_sensitive and not all(menus.values())
        return {"options": options, "data": {"gaps": listed, "case_sensitive": capitals}}

    def stem_parts(self, stem_html: str, figure_html: str) -> Json:
        html = gap_marks.with_gaps(stem_html)
        return {"stem_html": html + figure_html, "lead_html": gap_marks.lead(html)}

    def key(self, question: Question, rows: Rows) -> Json:
        gaps = [
            {
                "number": number,
                "typed": _is_typed(own),
                "first": _first_key(own),
                "answers": [
                    {"id": id_, "text": row.text, "correct": row.correct} for id_, row in own
                ],
            }
            for number, own in _by_gap(rows).items()
        ]
        return {"gaps": gaps, "case_sensitive": question.case_sensitive}

    def search_texts(self, question: Question) -> list[str]:
        gaps = _by_gap([("", row) for row in question.options]).values()
        return [row.text for own in gaps if not _is_typed(own) for _, row in own]

    def instruction_for(self, prompt: Json) -> str:
        if prompt["data"]["case_sensitive"]:
            return gettext("Fill in each gap. Capitals matter.")
        return gettext("Fill in each gap.")

    def parts(self, prompt: Json) -> int:
        return len(prompt["data"]["gaps"])

    def control_context(self, prompt: Json, options: list[Json], response: Sequence[str]) -> Json:
        """`pieces` has each stretch of the text, with the gap that follows it."""
        given = by_part(response)
        gaps = {
            gap["number"]: {
                "number": gap["number"],
                "given": given.get(gap["number"], ""),
                "menu": [
                    (o["id"], text_of(o["html"])) for o in options if o["id"] in gap["options"]
                ],
            }
            for gap in prompt["data"]["gaps"]
        }
        text = prompt["stem_html"].removeprefix(prompt["lead_html"])
        return {"pieces": [(html, gaps.get(number)) for html, number in gap_marks.pieces(text)]}

    def check(self, prompt: Json, response: list[str]) -> None:
        menus = {gap["number"]: gap["options"] for gap in prompt["data"]["gaps"]}
        check_parts(response, menus)
        for number, _, answer in (each.partition(":") for each in response):
            if menus[number]:
                check_ids([answer], [{"id": id_} for id_ in menus[number]])
            else:
                _SHORT.check(prompt, [answer])

    def _answers(self, key: Json, response: list[str]) -> list[Json]:
        given = by_part(response)
        found = (_answer_for(key, gap, given.get(gap["number"], "")) for gap in key["gaps"])
        return [answer for answer in found if answer]

    def credit(self, key: Json, response: list[str]) -> Fraction:
        return Fraction(
            sum(each["correct"] for each in self._answers(key, response)), len(key["gaps"])
        )

    def picked(self, key: Json, response: list[str]) -> list[str]:
        return [each["id"] for each in self._answers(key, response)]

    def right_response(self, key: Json) -> list[str]:
        return [f"{gap['number']}:{gap['first']}" for gap in key["gaps"]]

    def rekeyed(self, rows: Rows, response: list[str]) -> Rows:
        """A gap whose answer is unchanged keeps all of its accepted answers."""
        given, changed = by_part(response), dict(rows)
        for number, own in _by_gap(rows).items():
            if number not in given:
                raise InputError(str(self.unfinished))
            if (answer := given[number].strip()) == _first_key(own):
                continue
            if _is_typed(own):
                for id_, _ in own[1:]:
                    del changed[id_]
                changed |= _SHORT.rekeyed(own, [answer])
            else:
                changed |= {i: row.model_copy(update={"correct": i == answer}) for i, row in own}
        return list(changed.items())

    def spellings(self, rows: Rows) -> dict[str, str]:
        return {
            f"{number}:{id_}": f"{number}:{row.text}"
            for number, own in _by_gap(rows).items()
            for id_, row in own
            if not _is_typed(own)
        }

    def lines(
        self, options: list[Json], prompt: Json, key: Json, response: list[str]
    ) -> list[Line]:
        given, picked = by_part(response), self.picked(key, response)
        places = {each["id"]: place for place, each in enumerate(options)}
        lines = []
        for gap in key["gaps"]:
            number, answers = gap["number"], gap["answers"]
            for each in sorted(answers, key=lambda each: places.get(each["id"], 0)):
                text = _SHORT.describe(prompt, each) if gap["typed"] else each["text"]
                is_chosen = each["id"] in picked
                lines.append(_line(number, each["id"], text, each["correct"], is_chosen))
            if number in given and not _answer_for(key, gap, given[number]):
                lines.append(_line(number, "", given[number], right=False, chosen=True))
        return lines

    def choices(
        self, options: list[Json], prompt: Json, key: Json, response: list[str]
    ) -> list[Choice]:
        given, choices = by_part(response), []
        for gap in key["gaps"]:
            text = given.get(gap["number"], "").strip()
            row = _answer_for(key, gap, text) if text else None
            text = row["text"] if row and not gap["typed"] else text
            part = escape(gettext("Gap %(gap)s") % {"gap": gap["number"]})
            choices.append(Choice(escape(text), bool(row and row["correct"]), bool(text), part))
        return choices


def _gap_faults(marks: int, rows: Rows) -> Iterator[str]:
    if not marks:
        yield gettext("It has rows, but it is not in the question text.")
    elif marks > 1:
        yield gettext("It is in the question text more than once.")
    if not any(row.correct for _, row in rows):
        yield gettext("It needs a row that is marked as correct.")
    elif not _is_typed(rows):
        yield from text_faults([row.text for _, row in rows], "option")
    elif not all(row.text.strip() for _, row in rows):
        yield gettext("One answer is blank.")


def _line(number: str, id_: str, text: str, right: bool, chosen: bool) -> Line:
    html = f'<code class="as-typed">{escape(text)}</code>'
    return Line(id_, html, right, chosen, part=gettext("Gap %(gap)s") % {"gap": number})
