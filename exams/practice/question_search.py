"""Finding questions by their wording, their case study, or the learner's own notes.

Whether a word gives a hit could give an answer away. So an explanation is matched only once the
learner has answered its question, and never while the question is withheld.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from exams.models import Annotation
from exams.practice.selections import Shelves
from questions import search_terms
from questions.models import Question, Version
from questions.search_terms import folded, plain_text
from questions.types.base import Json
from questions.versions import errata
from questions.versions.display import gist_of


@dataclass(frozen=True)
class Hit:
    question: int
    topic: str
    stem: list[str]  # plain text, in which every second piece is a term that was looked for
    standing: str
    annotation: Annotation | None
    excerpts: Sequence[tuple[str, list[str]]] = ()  # where else a term is, with pieces as in `stem`


class Search:
    """One learner's question search. With no terms, it finds their bookmarks and notes."""

    def __init__(self, shelves: Shelves, query: str) -> None:
        self.shelves = shelves
        self.terms = search_terms.terms_in(query)
        kept = shelves.learner.annotations.filter(question__exam=shelves.exam_id)
        kept = kept.exclude(bookmarked=False, note="").order_by("-updated")
        self.annotations = {each.question_id: each for each in kept}

    def questions(self) -> list[int]:
        found = self._with_every_term() if self.terms else self.annotations
        return [question for question in found if question in self.shelves.entries]

    def hidden(self) -> int:
        """Count the bookmarked or noted questions that cannot be shown now."""
        return len(self.annotations.keys() - self.shelves.entries.keys())

    def hits(self, questions: Sequence[int]) -> list[Hit]:
        entries = [self.shelves.entries[question] for question in questions]
        versions = Version.objects.only("prompt").in_bulk([entry.version for entry in entries])
        hits = []
        for entry in entries:
            prompt = versions[entry.version].prompt
            stem = gist_of(prompt["stem_html"])
            hits.append(
                Hit(
                    entry.question,
                    entry.topic,
                    search_terms.pieces(stem, self.terms),
                    self._standing(entry.question),
                    self.annotations.get(entry.question),
                    self._excerpts(entry.question, stem, prompt),
                )
            )
        return hits

    def _with_every_term(self) -> list[int]:
        own_notes = {pk: each.note for pk, each in self.annotations.items()}
        texts = [
            (pk, folded(text))
            for source in (own_notes, self._cases, self._explanations)
            for pk, text in source.items()
        ]
        questions = Question.objects.filter(exam=self.shelves.exam_id)
        found = set(self.shelves.entries)
        for term in self.terms:
            worded = questions.filter(search_terms.holding("live__searchable", term))
            found &= {*worded.values_list("pk", flat=True), *(pk for pk, t in texts if term in t)}
        return sorted(found)

    @cached_property
    def _cases(self) -> dict[int, str]:
        """The text of each question's case study as published, keyed by question id."""
        cased = {entry.version: pk for pk, entry in self.shelves.entries.items() if entry.case}
        versions = Version.objects.only("prompt").in_bulk(cased).values()
        return {
            cased[each.pk]: f"{case['title']} {plain_text(case['html'])}".strip()
            for each in versions
            if (case := each.prompt.get("case"))
        }

    @cached_property
    def _explanations(self) -> dict[int, str]:
        """The explanation, trap and rationales of each answered question, keyed by question id.

        A corrected version is left out: an excerpt would give its text without the correction.
        """
        answered = {self.shelves.entries[pk].version: pk for pk in self.shelves.answers}
        sound = answered.keys() - errata.errata_for(answered).keys()
        return {
            answered[each.pk]: plain_text(
                " ".join(
                    [
                        each.feedback["explanation_html"],
                        each.feedback["trap_html"],
                        *each.feedback["rationales"].values(),
                    ]
                )
            )
            for each in Version.objects.only("feedback").in_bulk(sound).values()
        }

    def _excerpts(self, question: int, stem: str, prompt: Json) -> list[tuple[str, list[str]]]:
        """Show why the question was found, for the terms that are not in its stem."""
        missing = [term for term in self.terms if term not in folded(stem)]
        if not missing:
            return []
        # In alphabetical order, which gives away no pair and no correct order.
        listed = [*prompt.get("options", ()), *prompt.get("matches", ())]
        places = {
            _("In the options"): " · ".join(sorted(plain_text(each["html"]) for each in listed)),
            _("In the case study"): self._cases.get(question, ""),
            _("In the explanation"): self._explanations.get(question, ""),
        }
        return [
            (place, search_terms.excerpt(text, missing))
            for place, text in places.items()
            if any(term in folded(text) for term in missing)
        ]

    def _standing(self, question: int) -> str:
        if answers := self.shelves.answers.get(question):
            return (
                _("Correct last time") if answers[-1].right else pgettext("one question", "Missed")
            )
        return _("Seen") if question in self.shelves.seen else pgettext("one question", "Unseen")
