"""A word or a command to type. In an accepted answer `*` is a wildcard and `\\*` a star."""

import re
from fnmatch import fnmatchcase

from courseiva.translation import gettext, gettext_lazy
from questions.records import Question
from questions.types import first_release, lookalikes
from questions.types.base import FIRST_RELEASE, Json, Render, Rows, language_of
from questions.types.typed import Typed

_SPECIAL = re.compile(r"\\\*|[?\[]")
_OTHER_STARS = re.compile("[＊﹡]")  # not wildcards, though they are read as stars


def _tidy(text: str, case_sensitive: bool) -> str:
    return lookalikes.plain(text if case_sensitive else lookalikes.plain(text).casefold())


class Short(Typed):
    label = gettext_lazy("Short text")
    editor_fields = ("options", "correct", "trap", "case_sensitive")
    editor_formatted = ()
    editor_help = gettext_lazy(
        "Mark the accepted answers as correct. <code>*</code> matches any text. "
        "Other rows explain likely mistakes."
    )

    def prompt(self, question: Question, rows: Rows, render: Render) -> Json:
        prompt = {"options": [], "case_sensitive": question.case_sensitive}
        return prompt | {"instruction": self.instruction_for(prompt)}

    def instruction_for(self, prompt: Json) -> str:
        # A version from 0.1.0 says so only in its English instruction.
        if prompt.get("case_sensitive", "Capitals matter" in prompt.get("instruction", "")):
            return gettext("Type your answer. Capitals matter.")
        return gettext("Type your answer.")

    def fits(self, key: Json, row: Json, typed: str) -> bool:
        if language_of(key) == FIRST_RELEASE:
            read, spellings = first_release.read_text, {row["text"]}
        else:
            text = _OTHER_STARS.sub(r"\\*", row["text"])
            read, spellings = _tidy, {text, text.replace("—", "-")}
        patterns = (
            _SPECIAL.sub(lambda found: f"[{found[0][-1]}]", read(each, key["case_sensitive"]))
            for each in spellings
        )
        given = read(typed, key["case_sensitive"])
        return bool(given) and any(fnmatchcase(given, pattern) for pattern in patterns)

    def describe(self, prompt: Json, row: Json) -> str:
        return re.sub(r"\\?\*", lambda star: "…" if star[0] == "*" else "*", row["text"])
