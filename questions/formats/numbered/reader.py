"""From classified lines to a bank. Each line ends in a question, a heading or the unused text."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial

from courseiva.errors import InputError
from courseiva.translation import gettext as _
from courseiva.translation import gettext_lazy
from questions.formats import kinds
from questions.formats.findings import Doubt, Findings, doubted, quoted, worded_doubt
from questions.formats.numbered.blocks import Block, find_blocks
from questions.formats.numbered.correct_options import keyed
from questions.formats.numbered.key_lists import ListedKey, take_listed_keys
from questions.formats.numbered.lines import Line, first_filled, joined
from questions.formats.numbered.neighbors import mended
from questions.formats.numbered.parts import Parts, parts_of
from questions.formats.numbered.rules import rule
from questions.records import Bank, Option, Question

Finish = Callable[[Question, kinds.Warn], Question]

_LEADING = {"topic", "objective", "id", "difficulty", "type", "points", "other"}
_NOT_KEPT = {
    "hint": gettext_lazy("Hints are not kept."),
    "tags": gettext_lazy("Tags are not kept."),
    "points": gettext_lazy("Points are not kept. Each question is worth one point."),
    "other": gettext_lazy("A detail of an unknown kind was left out."),
}
_NO_TOPIC = ("questions", "practice questions", "quiz questions", "exam questions")
_SECTION_NUMBER = rule(r"^(?:[A-Za-z]+ )?(?:[0-9.]+|[A-F]|[IVX]+)\s?[-–—:.)]\s*", "Part 2: Names")


class TypedText:
    """A text's questions, found but not yet read.

    `source` is the text of each line, from number 1, and `places` says where each is in the file.
    """

    def __init__(
        self,
        lines: list[Line],
        unit: str = "line",
        *,
        source: Sequence[str] = (),
        places: Sequence[str] = (),
    ) -> None:
        self.unit, self.source, self.places = unit, source, places
        self.lines = mended(lines)
        self.listed = take_listed_keys(self.lines)
        self.blocks = find_blocks(self.lines)
        self.findings = Findings()
        self.above: dict[str, str] = {}  # fields that stand above the next question
        self.by_look: list[str] = []  # where a question has no answer and no plain mark
        self.used = {line.number for line in self.lines if line.kind == "rule"}

    @property
    def has_keys(self) -> bool:
        anchors = [block.anchor for block in self.blocks if block.anchor]
        return any(a.options and (a.marked or a.answers or self.listed) for a in anchors)

    def read(self, finish: Finish | None = None) -> Bank:
        outside = self.lines[: self.blocks[0].start] if self.blocks else self.lines
        leading = {line.label for line in outside if line.kind == "field"} & _LEADING
        listed, unfinished = self._listed_by_block(), self._cut_off_unfinished()
        for block in self.blocks:
            self._read_outside(outside)
            parts = parts_of(self.lines, block, leading)
            self._add(block, parts, listed.get(block.start), finish or (lambda same, _warn: same))
            lasting = "topic" if "topic" in self.above else "objective"
            self.above, outside = {lasting: self.above.get(lasting, "")}, parts.outside
        self._read_outside(outside)
        if unfinished:
            reason = _("%(text)s has no options. The file may be cut off.") % {
                "text": quoted(unfinished[0].text)
            }
            excerpt = self._excerpt(line.number for line in unfinished)
            self.findings.skip(self._where(unfinished[0].number), reason, excerpt)
        # A bold option is a convention if most questions have one. Otherwise it may be chance.
        for where in self.by_look if 2 * len(self.by_look) <= len(self.blocks) else ():
            self.findings.doubt(
                where, Doubt("Only the formatting of an option shows that it is correct.")
            )
        self._list_unused()
        return self.findings.bank()

    def _where(self, number: int) -> str:
        return self.places[number - 1] if self.places else f"{self.unit} {number}"

    def _excerpt(self, numbers: Iterable[int]) -> str:
        """The source of these lines, which thereby count as used."""
        self.used.update(numbers := sorted(set(numbers)))
        return "\n".join(text for number in numbers for text in self.source[number - 1 : number])

    def _list_unused(self) -> None:
        passages: list[list[int]] = [[]]
        for number, text in enumerate(self.source, 1):
            if number in self.used:
                passages.append([])
            elif text.strip() or passages[-1]:
                passages[-1].append(number)
        for numbers in filter(None, passages):
            self.findings.leave_out(self._where(numbers[0]), self._excerpt(numbers))

    def _listed_by_block(self) -> dict[int, ListedKey]:
        """Where the numbering starts again, a key is for the first question still without one."""
        waiting: dict[int, list[Block]] = defaultdict(list)
        for position, block in reversed(list(enumerate(self.blocks, 1))):
            waiting[block.number or position].append(block)
        found = {}
        for key in self.listed:
            blocks = waiting[key.question]
            if blocks and self.lines[blocks[-1].start].number < key.line:
                found[blocks.pop().start] = key
            else:
                self.findings.warn(
                    self._where(key.line), _("An answer key in the list belongs to no question.")
                )
                self.used.difference_update(key.numbers)
        return found

    def _cut_off_unfinished(self) -> list[Line]:
        """In Aiken, what stands below the last answer is the start of another question."""
        last = self.blocks[-1] if self.blocks else None
        if not last or last.labelled or not (last.anchor and last.anchor.answers):
            return []
        tail = self.lines[last.anchor.end :]
        if first_filled(tail).kind != "text" or any(line.kind == "field" for line in tail):
            return []
        last.end = last.anchor.end
        return tail[tail.index(first_filled(tail)) :]

    def _read_outside(self, lines: list[Line]) -> None:
        """Take the fields and the heading that stand above a question."""
        stray = []
        for line in lines:
            if line.kind == "field" and line.label in _LEADING - {"other"}:
                self.above[line.label] = line.rest
                self.used.add(line.number)
            elif line.kind not in ("blank", "rule", "filler"):
                stray.append(line)
        last = first_filled(reversed(stray))
        if (last.kind == "heading" or last.level) and last.level != 1 and last is not self.lines[0]:
            self.used.add(stray.pop().number)
            title = _SECTION_NUMBER.sub("", last.rest).strip("*_ ")
            if title.lower() not in _NO_TOPIC:
                self.above["topic"] = title
                reason = _("A heading was read as the topic of the questions below it.")
                self.findings.warn(self._where(last.number), reason)
        if stray:
            reason = _("Text outside any question was left out.")
            self.findings.warn(self._where(stray[0].number), reason)

    def _add(self, block: Block, parts: Parts, key: ListedKey | None, finish: Finish) -> None:
        where, outside = self._where(self.lines[block.start].number), set(parts.outside)
        numbers = [
            each.number for each in self.lines[block.start : block.end] if each not in outside
        ]
        excerpt = self._excerpt(numbers).rstrip()
        if key:
            parts.keys += [key.key] if key.key else []
            parts.fields["explanation"] += ["", *key.explanation]
            # One line may hold the keys of all questions.
            entry = self._excerpt(key.numbers) if key.last_line else f"{key.question}. {key.key}"
            excerpt += f"\n\n{entry}"
        warn = partial(self.findings.warn, where)
        fields = self.above | {name: joined(v) for name, v in parts.fields.items() if any(v)}
        try:
            self.findings.add(
                finish(self._question(parts, {**fields}, block, where), warn), excerpt
            )
            self.by_look += [] if parts.keys or (block.anchor and block.anchor.marked) else [where]
        except InputError as error:
            self.findings.skip(where, str(error), excerpt, _draft(parts, fields, finish))

    def _question(self, parts: Parts, fields: dict[str, str], block: Block, where: str) -> Question:
        warn, doubts = partial(self.findings.warn, where), list[str]()

        def doubt(reason: str) -> None:
            warn(worded_doubt(reason))
            doubts.append(reason)

        if not (stem := joined(parts.stem)):
            raise InputError(_("There is no question text above these options or this answer."))
        stated = kinds.stated_type(fields.pop("type", ""), warn)
        stated, options, remarks = keyed(parts, stated, warn, doubt)
        kind = kinds.settled(stated, options, warn)
        kinds.check_count(stem, options, warn)
        if block.guessed:
            doubt(
                Doubt(
                    "It is not clear where this question starts. Check its text and the "
                    "question above."
                )
            )
        if block.absorbed:
            doubt(
                Doubt(
                    "A lettered list was added to the explanation. If it is a question, number it."
                )
            )
        if unlabelled := fields.pop("unlabelled", ""):
            warn(_("Text below the options was read as the explanation."))
        paragraphs = (unlabelled, *remarks, fields.get("explanation"))
        fields["explanation"] = "\n\n".join(filter(None, paragraphs))
        fields["topic"] = fields.get("topic") or fields.pop("objective", "")
        for name, reason in _NOT_KEPT.items():
            if text := fields.pop(name, ""):
                warn(str(reason))
                self.findings.leave_out(where, text)
        details = kinds.details(fields, warn)
        question = Question(type=kind, stem=stem, options=options, where=where, **details)
        return doubted(question, *doubts)


def _draft(parts: Parts, fields: dict[str, str], finish: Finish) -> Question | None:
    """What the preview offers to complete, of a question that was skipped."""
    options = [Option(text=each.text, rationale=joined(each.rationale)) for each in parts.options]
    kept = kinds.details({name: fields.get(name, "") for name in ("topic", "explanation")}, _ignore)
    draft = Question(type="single", stem=joined(parts.stem), options=options, **kept)
    with suppress(InputError):
        return finish(draft, _ignore) if options else None
    return None


def _ignore(reason: str) -> None:
    """A skipped question gets no warnings."""
