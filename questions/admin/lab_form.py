"""The part of the editor in which a lab is written: a field of YAML for each of its parts."""

import json
from typing import Any

import yaml
from django import forms
from django.utils.translation import gettext, gettext_lazy

from courseiva.files.decoding import storable
from questions.admin.data_form import DataForm
from questions.types.base import Json, QuestionType, strings_in


class _Dumper(yaml.SafeDumper):
    """Writes a file's text as a block, line for line."""

    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", data, "|" if "\n" in data else None)


_Dumper.add_representer(str, _Dumper.represent_str)


class YamlText(forms.Field):
    """A list or a mapping, as YAML. JSON from a bank file can be pasted in too."""

    def __init__(self, label: Any, help_text: Any, example: str) -> None:
        looks = {"class": "code", "rows": 8, "spellcheck": "false", "placeholder": example}
        widget = forms.Textarea(looks | {"dir": "ltr", "translate": "no"})
        super().__init__(label=label, help_text=help_text, required=False, widget=widget)

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, str) or not value:
            return value or ""
        return yaml.dump(value, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)

    def to_python(self, value: Any) -> Any:
        try:
            # An alias can stand for more text than the server has memory.
            if any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(value or "")):
                raise forms.ValidationError(gettext("Aliases (*name) cannot be used here."))
            parsed = json.loads(
                json.dumps(yaml.safe_load(value or ""), default=str, allow_nan=False)
            )
        except (yaml.YAMLError, ValueError, TypeError, RecursionError) as error:
            message = gettext("This is not valid YAML: %(reason)s")
            raise forms.ValidationError(message % {"reason": error}) from error
        if any(storable(text) != text for text in strings_in(parsed)):
            raise forms.ValidationError(gettext("The text contains a character that is not valid."))
        return parsed


class LabForm(DataForm):
    start = YamlText(
        gettext_lazy("Starting state"),
        gettext_lazy("The hosts, files, services and jobs that the learner finds."),
        "hosts:\n  head:\n    files:\n      /etc/motd: |\n        Closed for repairs",
    )
    checks = YamlText(
        gettext_lazy("Checks"),
        gettext_lazy(
            "What must be true at the end. The learner can use any commands. A guard is true at "
            "the start, and the learner loses its weight if it becomes false."
        ),
        "- text: The message says Welcome\n  weight: 2\n  when:\n"
        '  - path: hosts.head.files["/etc/motd"]\n    contains: Welcome',
    )
    solution = YamlText(
        gettext_lazy("Solution"),
        gettext_lazy("Commands that pass every check, with reasons. Learners see them afterward."),
        "- line: echo Welcome > /etc/motd\n  why: One > replaces the file.",
    )
    hints = YamlText(
        gettext_lazy("Hints"),
        gettext_lazy("Shown one at a time, and only in practice."),
        "- The message of the day is a file in /etc.",
    )
    commands = YamlText(
        gettext_lazy("Your own commands"),
        gettext_lazy("For equipment that is not simulated: a pattern, its output and its change."),
        "- pattern: show version\n  output: Release 1.0",
    )
    modes = YamlText(
        gettext_lazy("Modes"),
        gettext_lazy("Command lines other than the shell, such as a router's."),
        'config:\n  prompt: "Router(config)# "',
    )

    def __init__(self, data: Any, *, kind: QuestionType, stored: Json, prefix: str) -> None:
        super().__init__(data, kind=kind, stored=stored, prefix=prefix)
        self.initial = stored  # without the defaults, which would bury what the author wrote
