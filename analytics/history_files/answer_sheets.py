"""A response sheet: a row for each candidate, a column for each question, and a file of keys."""

import re
from functools import lru_cache
from pathlib import Path

from analytics.history_files.sheets import MISSING, Say, Sheet, listed, plain
from analytics.item_analysis import Response

_BETWEEN_OPTIONS = re.compile(r"[,;|+&/()]+")
_LETTERED_KEY = re.compile(r"[A-Z]|(?!.*(.).*\1)[A-J]+")  # "BD", but not "TRUE" or "DEAD"


def read_responses(answers: Path, key: Path, *, say: Say) -> list[Response]:
    """Read an answer sheet and its key file into graded responses. A blank is incorrect.

    Each candidate's responses are in the order of the keys.
    """
    keys = _read_keys(key, say)
    sheet = Sheet(answers, list(keys), say=say, other_names={})
    lettered = [_is_lettered(text) for text in keys.values()]
    right = list(map(_options, keys.values(), lettered))
    responses, odd, empty = [], [], []
    for row, cells in sheet:
        chosen = list(map(_options, cells, lettered))
        if not any(chosen):
            empty.append(str(row))
            continue
        learner = str(row)
        for question, options, keyed, letters in zip(keys, chosen, right, lettered, strict=True):
            responses.append(Response(learner, question, float(options == keyed), options))
            if letters and options and not re.fullmatch("[A-Z]", options[0]):
                odd.append(options[0])
    if not responses:
        raise sheet.error("It holds no answers.")
    matched = {response.question for response in responses if response.credit}
    if not matched:
        raise sheet.error(f"No answer matches its key. Write the answers as {key} does.")
    doubts = {
        "Columns without a key were left out": sheet.unread_columns,
        "Rows without any answer were left out": empty,
        "Answers that are not letters count as incorrect": list(dict.fromkeys(odd)),
        "Nobody gave the correct answer to": [name for name in keys if name not in matched],
    }
    sheet.warn(*(f"{doubt}: {listed(cases)}." for doubt, cases in doubts.items() if cases))
    return responses


def _read_keys(path: Path, say: Say) -> dict[str, str]:
    sheet = Sheet(path, ["item", "key"], say=say)
    keys: dict[str, str] = {}
    rows: dict[str, int] = {}
    for row, (question, key) in sheet:
        if not question or key.casefold() in MISSING:
            raise sheet.error(f"The {'key' if question else 'item'} is empty.", row)
        if (first := rows.setdefault(plain(question), row)) != row:
            raise sheet.error(f'"{question}" is already on row {first}.', row)
        keys[question] = key
    if not keys:
        raise sheet.error("It lists no items.")
    return keys


def _letters(text: str) -> str:
    return _BETWEEN_OPTIONS.sub("", plain(text)).upper()


def _is_lettered(key: str) -> bool:
    return bool(_LETTERED_KEY.fullmatch(_letters(key)))


@lru_cache(maxsize=4096)
def _options(text: str, lettered: bool) -> tuple[str, ...]:
    """Letters in any order and case, such as "d, b"; any other answer is taken whole."""
    if text.casefold() in MISSING:
        return ()
    letters = _letters(text)
    if lettered and letters.isascii() and letters.isalpha():
        return tuple(sorted(set(letters)))
    return (re.sub(r"^(\d+)[.,]0+$", r"\1", text.upper()),)  # pandas writes 3 as 3.0 beside blanks
