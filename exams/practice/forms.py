"""What a learner sends from the practice pages."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from exams.models.study import NOTE_LENGTH
from exams.practice.selections import MOST, USUAL_COUNT, Kind, Selection
from questions.blueprints.question_cache import stock_of
from questions.models import Blueprint


class QuestionIds(forms.CharField):
    def clean(self, value: Any) -> set[int]:
        try:
            return {int(part) for part in super().clean(value).split(",") if part}
        except ValueError as error:
            raise ValidationError(_("Enter whole numbers, separated by commas.")) from error


class SelectionForm(forms.Form):
    """The form that chooses the questions of a practice session or a quiz.

    Every field is optional, so that any page can start a session with a few hidden ones.
    """

    kind = forms.ChoiceField(label=_("Questions to practice"), choices=Kind.choices, required=False)
    misconception = forms.CharField(label=_("Misconception"), required=False, strip=False)
    questions = QuestionIds(label=_("Questions"), required=False)
    without = QuestionIds(label=_("Questions"), required=False)
    count = forms.IntegerField(label=_("Questions"), min_value=1, max_value=MOST, required=False)
    download = forms.BooleanField(required=False)
    timed = forms.BooleanField(required=False)
    minutes = forms.IntegerField(label=_("Minutes"), min_value=1, max_value=1440, required=False)

    def __init__(self, data: Any, blueprint: Blueprint) -> None:
        super().__init__(data)
        topics = [(name, name) for name in stock_of(blueprint).weights]
        self.fields["topic"] = forms.MultipleChoiceField(
            label=_("Topics"), choices=topics, required=False
        )

    def selection(self) -> Selection:
        given = self.cleaned_data
        return Selection(
            kind=Kind(given["kind"] or Kind.ALL),
            topics=given["topic"],
            misconception=given["misconception"],
            questions=given["questions"],
            without=given["without"],
            count=given["count"] or min(len(given["questions"]), MOST) or USUAL_COUNT,
        )


class SearchForm(forms.Form):
    q = forms.CharField(max_length=200, required=False)


class NoteForm(forms.Form):
    note = forms.CharField(label=_("Your private note"), required=False, widget=forms.Textarea)
    was = forms.CharField(required=False, widget=forms.HiddenInput)  # the note that the page showed

    def clean_was(self) -> str | None:
        return self.cleaned_data["was"].replace("\r\n", "\n") if "was" in self.data else None

    def clean_note(self) -> str:
        # A browser counts a line break as one character, and then sends two.
        note: str = self.cleaned_data["note"].replace("\r\n", "\n")
        if len(note) > NOTE_LENGTH:
            raise ValidationError(
                _("Shorten the note to %(most)d characters. It has %(length)d."),
                params={"most": NOTE_LENGTH, "length": len(note)},
            )
        return note
