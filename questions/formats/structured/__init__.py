"""Other programs' JSON, YAML and JavaScript, flattened into a table for the sheet reader."""

import re

from courseiva.errors import InputError
from courseiva.files.rows import Table
from courseiva.translation import gettext
from questions.formats.markup.tags import decoded_entities
from questions.formats.structured import javascript, yaml_text
from questions.formats.structured.question_objects import Found, longest_list, questions_in
from questions.formats.structured.rows import as_table
from questions.formats.structured.values import Fields, Items, Value

_ESCAPED_FOR_HTML = re.compile(r"&quot;\w|\w&#0?39;|&lt;/?\w+&gt;")


def table_in(text: str) -> Table | None:
    """Return the file's questions as rows, or None if it is in another format."""
    if javascript.recognizes(text):
        value = javascript.parse(text)
    elif (documents := _as_yaml(text)) is not None:
        value = documents
    else:
        return None
    is_escaped = bool(_ESCAPED_FOR_HTML.search(text))
    if is_escaped:
        _decode_entities(value)
    found = list(questions_in(value)) or list(map(Found, longest_list(value)))
    if not found:
        raise InputError(gettext("The file has data or code, but no list of questions."))
    warning = gettext("HTML entities such as &quot; were read as the characters that they name.")
    return as_table(found)._replace(warnings=(warning,) * is_escaped)


def _as_yaml(text: str) -> Items | None:
    text = yaml_text.with_spaces(text)
    if not yaml_text.resembles(text):
        return None
    try:
        documents = yaml_text.parse(text)
    except InputError:
        if yaml_text.is_certain(text):
            raise
        return None
    # Typed questions repeat "Question:" at the margin, and a quiz's front matter has text below.
    if any(each.repeated if isinstance(each, Fields) else type(each) is str for each in documents):
        return None
    return documents if yaml_text.is_certain(text) or any(questions_in(documents)) else None


def _decode_entities(value: Value) -> None:
    if isinstance(value, str):
        return
    for place, item in list(value.items() if isinstance(value, Fields) else enumerate(value)):
        if type(item) is str:
            value[place] = decoded_entities(item)  # type: ignore[index,call-overload]
        _decode_entities(item)
