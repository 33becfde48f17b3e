"""Statements about the state. Checks, authors' commands and failing services all use them."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, JsonValue, model_validator

from courseiva.translation import gettext
from questions.labs import paths
from questions.labs.patterns import regex
from questions.records import Record


def _valid(pattern: str) -> str:
    regex(pattern)
    return pattern


class Condition(Record):
    """Some value at `path` passes all the tests given. With no test, there is such a value."""

    path: paths.Path | None = None
    where: list["Condition"] = []  # keeps only the values that pass; paths start at the value
    equals: JsonValue = None
    one_of: list[JsonValue] | None = None
    contains: str | None = None  # part of a text, an item of a list, or a key
    matches: Annotated[str, Field(max_length=500), AfterValidator(_valid)] | None = None
    at_least: float | None = None
    at_most: float | None = None
    every: bool = False  # all the values must pass, and there must be one
    count: int | None = None  # exactly this many must pass
    any_of: list["Condition"] = []  # in place of `path`
    negate: bool = False

    @model_validator(mode="after")
    def _has_a_subject(self) -> Self:
        if bool(self.path) == bool(self.any_of):
            raise ValueError(gettext("A condition needs either “path” or “any_of”."))
        return self

    def holds(self, root: Any) -> bool:
        if self.path is None:
            return any(each.holds(root) for each in self.any_of) != self.negate
        values = [value for value in paths.find(root, self.path) if all_hold(self.where, value)]
        passed = sum(map(self._passes, values))
        if self.count is not None:
            return (passed == self.count) != self.negate
        return (passed > 0 and (not self.every or passed == len(values))) != self.negate

    def _passes(self, value: Any) -> bool:
        # Compared as text, because what a learner typed is stored as text: "10" equals 10.
        text = paths.as_text(value)
        return (
            (self.equals is None or value == self.equals or text == paths.as_text(self.equals))
            and (self.one_of is None or text in map(paths.as_text, self.one_of))
            and (self.contains is None or self.contains in _parts(value))
            and (self.matches is None or regex(self.matches).search(text) is not None)
            and (self.at_least is None or _size(value) >= self.at_least)
            and (self.at_most is None or _size(value) <= self.at_most)
        )


def _parts(value: Any) -> Any:
    if isinstance(value, list):
        return [paths.as_text(item) for item in value]
    return paths.children(value) or paths.as_text(value)


def _size(value: Any) -> float:
    if isinstance(value, list | dict):
        return len(value)
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return float("nan")  # neither at least nor at most anything


def all_hold(conditions: list[Condition], root: Any) -> bool:
    return all(condition.holds(root) for condition in conditions)
