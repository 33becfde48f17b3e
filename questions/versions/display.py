"""A version as it is asked, and the response that comes back from a form."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random
from typing import Any

from django.utils.translation import gettext as _

from questions.models import Version
from questions.types import TYPES
from questions.types.base import Json, QuestionType
from questions.types.text import letter, text_of

__all__ = [
    "Asked",
    "gist_of",
    "in_words",
    "kind_of",
    "letter",
    "response_from",
    "steady_order",
    "text_of",
    "values_in",
]


def gist_of(html: str) -> str:
    """Return the text as one line. A table's cells would run together, so it is only named."""
    return _gist(html, _("[table]") if "<table" in html else "")


@lru_cache(maxsize=2048)  # parsing is slow, and a class gets the same questions
def _gist(html: str, table: str) -> str:
    html = html.replace("</pre>", "</pre> ")
    return text_of(re.sub(r"<table.*?</table>", f" {table} ", html, flags=re.DOTALL))


def in_words(prompt: Json, response: Sequence[str]) -> list[str]:
    """Return a response with the wording of its options in place of their ids."""
    offered = [*prompt["options"], *prompt.get("matches", ())]
    words = {option["id"]: gist_of(option["html"]) for option in offered}
    return [
        " → ".join(words.get(id_, id_) for id_ in part.split(":"))
        if words.keys() & set(part.split(":"))
        else part
        for part in response
    ]


def steady_order(version: Version) -> list[str]:
    """For pages without an attempt: shuffled, but the same at each visit."""
    return version.kind.arrange(version.prompt, Random(version.digest))


def kind_of(name: str, control: str) -> QuestionType:
    """Return the type of this name. Programs written for 0.1.0 give only its control."""
    return TYPES[name] if name else next(k for k in TYPES.values() if k.control == control)


@dataclass(frozen=True)
class Asked:
    """For `questions/question.html`. It is given no answer material, so it can leak none."""

    name: str  # of its form fields
    control: str
    prompt: Json
    order: Sequence[str]
    response: Sequence[str] = ()
    type: str = ""

    @classmethod
    def of(
        cls, version: Version, order: Sequence[str], response: Sequence[str] = (), name: str = "q"
    ) -> "Asked":
        return cls(name, version.kind.control, version.prompt, order, response, version.type)

    @property
    def kind(self) -> QuestionType:
        return kind_of(self.type, self.control)

    @property
    def lead(self) -> Json:
        """The prompt, with only the part of the stem that stands above the control."""
        return self.prompt | {"stem_html": self.prompt.get("lead_html", self.prompt["stem_html"])}

    @property
    def instruction(self) -> str:
        return self.kind.instruction_for(self.prompt)

    @property
    def parts(self) -> int:
        return self.kind.parts(self.prompt)

    @property
    def template(self) -> str:
        return f"questions/controls/{self.control}.html"

    @property
    def options(self) -> list[Json]:
        shown = {option["id"]: option for option in self.kind.options_in(self.prompt)}
        return [
            {
                "id": id_,
                "html": shown[id_]["html"],
                "letter": letter(index),
                "chosen": id_ in self.response,
                "is_translated": shown[id_].get("is_translated", False),
            }
            for index, id_ in enumerate(self.order)
        ]

    @cached_property
    def _from_the_type(self) -> Json:
        return self.kind.control_context(self.prompt, self.options, self.response)

    def __getattr__(self, name: str) -> Any:
        """Return a value of the type's `control_context`."""
        if name.startswith("_") or name not in self._from_the_type:
            raise AttributeError(name)
        return self._from_the_type[name]


def values_in(form: Any, name: str) -> list[str]:
    """Return what a control sent. A field named "NAME.PART" gives "PART:VALUE"."""
    parts = [
        f"{field.removeprefix(f'{name}.')}:{value}"
        for field in form
        if field.startswith(f"{name}.")
        for value in form.getlist(field)
        if value.strip()
    ]
    return [*form.getlist(name), *parts]


def response_from(form: Any, version: Version, name: str = "q") -> list[str]:
    """The checked response in a posted form or a query string. Raises InputError."""
    response = version.kind.from_form(values_in(form, name))
    version.kind.check(version.prompt, response)
    return response
