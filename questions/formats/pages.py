"""A practice-question page saved as text: stem, trap, explanation, then each option's rationale.

Saved sets of questions are numbered text, and are read as such.
"""

import re
from collections import defaultdict
from functools import partial
from itertools import pairwise

from courseiva.errors import InputError
from courseiva.translation import gettext
from questions.formats import kinds, page_bylines
from questions.formats.findings import Findings, quoted
from questions.formats.source import Source
from questions.records import Bank, Exam, Option, Question

_TITLE = re.compile(r"(\S{1,40}) (?:(.{1,200}) )?Practice Question", re.IGNORECASE)
_MARK = re.compile(r"(?:[-*•]\s*)?([✓✔✗✘✕❌✅])\ufe0f?\s*(.*)")
_RIGHT = "✓✔✅"
_SECTIONS = kinds.vocabulary(
    trap="commonexamtrap",
    choices="answerchoices",
    filler="whyeachoptionmatters",
    explanation="correctanswerexplanation correctanswersexplanation correctanswerandexplanation",
    options="answeranalysis optionbyoptionbreakdown",
    why="whyitswronghere whyitswrong whythisiscorrect whythisiswrong whyitscorrect"
    " whythisisincorrect",
    footer="visualreference aboutthesepracticequestions",
)


def recognises(source: Source) -> bool:
    lines = [line for line in map(str.strip, source.text[:200_000].split("\n")) if len(line) < 40]
    return len({_section(line) for line in lines} & {"trap", "explanation", "options", "why"}) > 1


def read(source: Source) -> Bank:
    lines = [line.rstrip() for line in source.text.split("\n")]
    titles = {at: found for at, line in enumerate(lines) if (found := _title(line))}
    findings = Findings()
    starts = list(titles) or [-1]
    if before := "\n".join(lines[: max(starts[0], 0)]).strip():
        findings.warn(
            "line 1",
            gettext("Text before the page's title was left out: %(text)s.")
            % {"text": quoted(before)},
        )
        findings.leave_out("line 1", before)
    for start, end in pairwise([*starts, len(lines)]):
        where = f"line {max(start, 0) + 1}"
        topic = (titles[start][2] or "") if titles else ""
        excerpt = "\n".join(lines[max(start, 0) : end])
        try:
            findings.add(_question(lines[start + 1 : end], topic, where, findings), excerpt)
        except InputError as error:
            findings.skip(where, str(error), excerpt)
    codes = list(dict.fromkeys(title[1] for title in titles.values()))
    if len(codes) > 1:
        findings.warn(
            "file",
            gettext("The pages are from several exams: %(codes)s.")
            % {"codes": ", ".join(codes[:10])},
        )
    return findings.bank(Exam(code=codes[0]) if len(codes) == 1 else None)


def _title(line: str) -> re.Match[str] | None:
    found = _TITLE.fullmatch(" ".join(line.lstrip("# ").split()))
    return found if found and (found[1].isupper() or not found[1].isalpha()) else None


def _section(line: str) -> str:
    return _SECTIONS.get(kinds.squashed(line), "") if len(line) < 60 else ""


def _question(lines: list[str], topic: str, where: str, findings: Findings) -> Question:
    parts: dict[str, list[str]] = defaultdict(list)
    name = "stem"
    for line in lines:
        section = _section(line)
        if section and section != "why":
            name = section
        else:
            parts[name].append(line)
    options = _options(parts["options"])
    if not _text(parts["stem"]):
        raise InputError(gettext("The page has no question text."))
    warn = partial(findings.warn, where)
    byline, rest = page_bylines.read(parts.get("footer", []), warn)
    findings.leave_out(where, _text(rest))
    if "footer" not in parts:
        findings.warn(where, gettext("The page has no footer. Check that it was saved to its end."))
    return Question(
        type=kinds.settled("", options, warn),
        topic=topic,
        stem=_text(parts["stem"]),
        options=options,
        explanation=_explanation(parts["explanation"], options),
        trap=_text(parts["trap"]),
        where=where,
        **byline,
    )


def _options(lines: list[str]) -> list[Option]:
    found: list[tuple[bool, list[str], list[str]]] = []
    part: list[str] = []  # what stands before the first option is the same on every page
    for line in lines:
        if mark := _MARK.fullmatch(line.strip()):
            part = [mark[2]]
            found.append((mark[1] in _RIGHT, part, []))
        elif found and _section(line) == "why":
            part = found[-1][2]
        else:
            part.append(line)
    return [Option(text=_text(text), correct=ok, rationale=_text(why)) for ok, text, why in found]


def _explanation(lines: list[str], options: list[Option]) -> str:
    """The page repeats the correct options above it."""
    text = _text([mark[2] if (mark := _MARK.fullmatch(line.strip())) else line for line in lines])
    for option in options:
        if option.correct:
            text = f"{text}\n".removeprefix(f"{option.text}\n").strip()
    return text


def _text(lines: list[str]) -> str:
    return "\n".join(lines).strip()
