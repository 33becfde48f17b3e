"""The form that edits an objective and previews its study note."""

from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from django import forms
from django.db.models import Max, QuerySet
from django.utils.safestring import mark_safe
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from courseiva.text import image_names
from questions import images
from questions.admin.attachments import AttachingForm, inline_url
from questions.admin.fields import FreshForm, Text, TopicField, reference_lines, references_in
from questions.models import Objective, Topic
from questions.objectives import display


class ObjectiveForm(AttachingForm, FreshForm):
    topics: QuerySet[Topic]  # those that the author may choose

    topic = TopicField(None, label=_("Topic"))
    position = forms.IntegerField(
        label=_("Position"),
        min_value=0,
        max_value=100_000,
        required=False,
        help_text=_("Its place in the topic. Leave it empty to put it last."),
    )
    note = Text(
        rows=20,
        toolbar="always",
        label=_("Study note"),
        help_text=_("Optional. Write it in Markdown. Start a heading with ##."),
    )
    sources = Text(
        label=_("Further reading"), help_text=_("One on each line: a title, then its web address.")
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        topics = self.topics.select_related("blueprint__exam")
        field: Any = self.fields["topic"]
        field.queryset = topics.order_by("-blueprint_id", "position", "pk")
        self.initial["sources"] = reference_lines(self.instance.references)
        if not self.instance.pk:
            self.initial["position"] = None

    def clean_code(self) -> str:
        return " ".join(self.cleaned_data["code"].split())

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())

    def clean(self) -> dict[str, Any] | None:
        given = self.cleaned_data
        self.instance.images = self.images
        if "sources" in self.changed_data:
            self.instance.references = references_in(given.get("sources", ""))
        for name in image_names(given.get("note", "")):
            if not {name, unquote(name)} & self.images.keys():
                message = gettext(
                    "The note uses the image “%(name)s”. Add that image, or remove it from the "
                    "note."
                )
                self.add_error("note", message % {"name": name})
        if "topic" in given:
            self._place_among(given["topic"].objectives.exclude(pk=self.instance.pk))
        return super().clean()

    def _place_among(self, others: QuerySet[Objective]) -> None:
        given = self.cleaned_data
        if given.get("position") is None:
            given["position"] = (others.aggregate(last=Max("position"))["last"] or 0) + 1
        field = "code" if given.get("code") else "name"
        # As an import matches them, which is stricter than the database's constraints.
        if given.get(field, "").casefold() in {each.key.casefold() for each in others}:
            message = gettext("This topic already has an objective called “%(key)s”.")
            self.add_error(field, message % {"key": given[field]})

    def is_valid(self) -> bool:
        """A preview is never valid, so admin shows the form again and saves nothing."""
        return super().is_valid() and "_preview" not in self.data

    @property
    def preview(self) -> display.ShownNote | None:
        if "_preview" not in self.data:
            return None
        typed = Objective(
            note=self.fields["note"].clean(self["note"].data),
            references=self.instance.references,
            images=self.images,
        )
        (note,) = display.shown([typed], level=3)
        html = str(note.html)
        for image in images.load([self.images]).values():
            html = html.replace(f'src="{image.get_absolute_url()}"', f'src="{inline_url(image)}"')
        return replace(note, html=mark_safe(html))
