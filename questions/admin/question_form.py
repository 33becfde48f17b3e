"""The form that edits a whole question: its wording, options, topics and images."""

from typing import Any
from urllib.parse import unquote

from django import forms
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from courseiva.text import image_names
from courseiva.web.forms import DECIMAL
from questions.admin.attachments import AttachingForm
from questions.admin.data_form import DataForm
from questions.admin.fields import DateInput, Text, reference_lines, references_in
from questions.admin.objective_choices import ObjectiveField
from questions.authoring import edits
from questions.models import Blueprint, Objective, Option, Question
from questions.records import BYLINE
from questions.types import TYPES
from questions.types.base import OPTIONAL_FIELDS

_NEW_ROWS = 4


class OptionForm(forms.Form):
    key = forms.CharField(widget=forms.HiddenInput, required=False)
    text = Text(rows=1, toolbar="on-focus")
    match = Text(rows=1, toolbar="on-focus")
    rationale = Text(rows=1, toolbar="on-focus")
    tolerance = forms.FloatField(min_value=0, required=False, **DECIMAL)
    correct = forms.BooleanField(required=False)
    pinned = forms.BooleanField(required=False)
    trap = forms.BooleanField(required=False)

    def __init__(self, *args: Any, language: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for part in ("text", "match", "rationale"):
            self.fields[part].widget.attrs["lang"] = language
        for part in ("text", "match"):
            types = (name for name, kind in TYPES.items() if part in kind.editor_formatted)
            self.fields[part].widget.attrs["data-formatted-in"] = " ".join(types)


class OptionRows(forms.BaseFormSet):
    ordering_widget = deletion_widget = forms.HiddenInput

    @property
    def shown(self) -> list[Any]:
        """As the author arranged them."""

        def place(form: Any) -> int:
            return int(given) if (given := str(form["ORDER"].value())).isdecimal() else len(self)

        return sorted(self.forms, key=place)


class QuestionForm(AttachingForm):
    seen_edition = forms.IntegerField(widget=forms.HiddenInput)
    stem = Text(rows=3, toolbar="always", label=_("Question text"))
    explanation = Text(toolbar="always", label=_("Explanation"))
    trap = Text(
        toolbar="on-focus",
        label=_("Common trap"),
        help_text=_("Why people often answer incorrectly."),
    )
    difficulty = forms.ChoiceField(
        label=_("Difficulty"),
        choices=[("", pgettext_lazy("difficulty", "Not set")), *Question.Difficulty.choices],
        required=False,
    )
    sources = Text(
        label=_("References"), help_text=_("One on each line: a title, then its web address.")
    )

    class Meta:
        model = Question
        fields = [
            *("type", "text_format", "case", "stem", "shuffle", "case_sensitive", "unit"),
            *("explanation", "trap", "misconception", "figure_alt", "figure_shown"),
            *("ref", "pool", "set_name", "difficulty"),
            *BYLINE,
        ]
        widgets = {
            **dict.fromkeys(("unit", "misconception", "figure_alt", "set_name"), forms.TextInput),
            **dict.fromkeys(BYLINE, forms.TextInput),
            "reviewed_on": DateInput,
        }
        help_texts = {
            "misconception": _(
                "A short name for the mistake. Use the same name for questions with the same trap."
            ),
            "figure_alt": _("What the image shows, for someone who cannot see it."),
            "reviewer": _(
                "Use this for a review that was done outside this site. The byline says that you "
                "entered it, and stops showing it when the wording changes."
            ),
            "checked_against": _("The blueprint version that the reviewer used, if any."),
            "ref": _(
                "Importing a file updates the question with this ID. Leave it empty for an "
                "automatic ID."
            ),
        }

    def __init__(self, data: Any = None, files: Any = None, *, instance: Question) -> None:
        super().__init__(data, files, instance=instance)
        self.stored_options = list(instance.options.values()) if instance.pk else []
        self.initial["seen_edition"] = instance.edition
        self.initial["sources"] = reference_lines(instance.references)
        self.fields["ref"].required = False
        for name in ("stem", "explanation", "trap"):
            self.fields[name].widget.attrs["lang"] = instance.exam.language
        self.fields["misconception"].widget.attrs["list"] = "misconceptions"
        self.fields["case"] = forms.ModelChoiceField(
            instance.exam.cases.all(),
            label=_("Case study"),
            empty_label=_("No case study"),
            required=False,
        )
        self.blueprints = list(instance.exam.blueprints.all())
        self._add_topic_fields()
        rows: Any = forms.formset_factory(
            OptionForm,
            OptionRows,
            extra=0 if self.stored_options else _NEW_ROWS,
            can_order=True,
            can_delete=True,
        )
        self.rows = rows(
            data,
            initial=self.stored_options,
            prefix="options",
            form_kwargs={"language": instance.exam.language},
        )
        self.data_forms = {name: self._data_form(name) for name in TYPES}

    def _data_form(self, name: str) -> DataForm:
        """Every type's is on the page, but only the chosen type's is read."""
        kind, is_chosen = TYPES[name], self.data.get("type") == name
        stored = self.instance.data if self.instance.type == name else {}
        form: type[DataForm] = import_string(kind.editor_form)
        return form(self.data if is_chosen else None, kind=kind, stored=stored, prefix=name)

    @property
    def used_by(self) -> dict[str, str]:
        """The names of the types that use each optional field. It is hidden for the others."""
        return {
            field: " ".join(name for name, kind in TYPES.items() if field in kind.editor_fields)
            for field in OPTIONAL_FIELDS
        }

    def _add_topic_fields(self) -> None:
        placements = self.instance.placements.all() if self.instance.pk else ()
        placed = {each.blueprint_id: each.topic_id for each in placements}
        filed = {each.blueprint_id: each.objective_id for each in placements}
        for blueprint in self.blueprints:
            version = blueprint.version
            if blueprint.state != Blueprint.State.LIVE:
                version += f" ({blueprint.get_state_display()})"
            label = _("Topic in %(version)s") if self.blueprints[1:] else _("Topic")
            self.fields[f"topic_{blueprint.pk}"] = forms.ModelChoiceField(
                blueprint.topics.all(),
                label=label % {"version": version},
                initial=placed.get(blueprint.pk),
                show_hidden_initial=True,
                empty_label=_("No topic"),
                required=False,
            )
            if self.instance.exam.has_objectives:
                self._add_objective_field(blueprint, filed.get(blueprint.pk))

    def _add_objective_field(self, blueprint: Blueprint, initial: int | None) -> None:
        label = _("Objective in %(version)s") if self.blueprints[1:] else _("Objective")
        field = ObjectiveField(
            Objective.objects.filter(topic__blueprint=blueprint),
            label=label % {"version": blueprint.version},
            help_text=_("Selecting an objective also selects its topic."),
            initial=initial,
            show_hidden_initial=True,
            empty_label=_("No objective"),
            required=False,
        )
        if field.has_choices:
            self.fields[f"objective_{blueprint.pk}"] = field

    @property
    def filing_fields(self) -> list[forms.BoundField]:
        names = (f"{kind}_{each.pk}" for each in self.blueprints for kind in ("topic", "objective"))
        return [self[name] for name in names if name in self.fields]

    def _objectives(self) -> dict[int, Objective | None]:
        """The objectives that the author chose. One that was left alone goes with its topic."""
        return {
            blueprint.pk: self.cleaned_data.get(name)
            for blueprint in self.blueprints
            if (name := f"objective_{blueprint.pk}") in self.changed_data
            or (self.cleaned_data.get(name) and not self.instance.pk)
        }

    def _check_objectives(self) -> None:
        for pk, objective in self._objectives().items():
            topic = self.cleaned_data.get(name := f"topic_{pk}")
            if objective and topic not in (None, objective.topic) and name in self.changed_data:
                message = _("This objective belongs to the topic “%(topic)s”.")
                self.add_error(f"objective_{pk}", message % {"topic": objective.topic})

    @property
    def topic_fields(self) -> list[forms.BoundField]:
        return [self[f"topic_{blueprint.pk}"] for blueprint in self.blueprints]

    @property
    def has_topic(self) -> bool:
        return any(field.value() for field in self.filing_fields)

    @property
    def misconceptions(self) -> list[str]:
        """The names in use in this exam, to suggest."""
        named = self.instance.exam.questions.exclude(misconception="").order_by("misconception")
        return list(named.values_list("misconception", flat=True).distinct()[:200])

    def clean_ref(self) -> str:
        ref: str = self.cleaned_data["ref"] or self.instance.ref or edits.new_id()
        if self.instance.exam.questions.filter(ref=ref).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(_("Another question in this exam has this ID."))
        return ref

    def clean(self) -> dict[str, Any] | None:
        """A new image goes under the stem, unless the Markdown places it."""
        if name := self.cleaned_data.get("upload"):
            texts = "\n".join(str(value) for value in self.data.values())
            is_markdown = self.cleaned_data.get("text_format") == "markdown"
            placed = set(map(unquote, image_names(texts))) if is_markdown else set()
            if name not in placed:
                if self.figure not in {name, *placed}:
                    self.detach(self.figure)
                self.figure = name
        self._check_objectives()
        return super().clean()

    def is_valid(self) -> bool:
        chosen = [form for form in self.data_forms.values() if form.is_bound]
        return all([super().is_valid(), *(form.is_valid() for form in (self.rows, *chosen))])

    def edit(self) -> edits.Edit:
        row, given = self.instance, self.cleaned_data
        row.edition, row.images, row.figure_name = given["seen_edition"], self.images, self.figure
        if "sources" in self.changed_data:
            row.references = references_in(given["sources"])
        row.data = self.data_forms[row.type].cleaned_data
        options = self._options() if "options" in TYPES[row.type].editor_fields else []
        if "type" in self.changed_data or not row.pk:
            _clear_unused(row, options)
        # Only what the author chose: topics may have been mapped since the page was opened.
        topics = {
            blueprint.pk: given[name]
            for blueprint in self.blueprints
            if (name := f"topic_{blueprint.pk}") in self.changed_data
            or (given[name] and not row.pk)
        }
        objectives = self._objectives()
        topics |= {pk: each.topic for pk, each in objectives.items() if each}
        return edits.Edit(row, options, topics, objectives)

    def _options(self) -> list[Option]:
        """Rows left blank are dropped. A row keeps its key, which answers refer to."""
        keys = {option["key"] for option in self.stored_options}
        options = []
        for form in self.rows.shown:
            if form["DELETE"].value():
                continue
            given = {name: form.fields[name].clean(form[name].data) for name in form.base_fields}
            if given["text"] or given["match"] or given["rationale"]:
                key = given.pop("key")
                option = Option(**given | {"tolerance": given["tolerance"] or 0})
                option.key = key if key in keys else option.key
                keys.discard(key)
                options.append(option)
        return options


def _clear_unused(row: Question, options: list[Option]) -> None:
    for name in {*OPTIONAL_FIELDS} - {"options", *TYPES[row.type].editor_fields}:
        holders: list[Any] = options if name in OptionForm.base_fields else [row]
        for holder in holders:
            setattr(holder, name, holder._meta.get_field(name).get_default())
