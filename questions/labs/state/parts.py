"""What the parts of the state are made of."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from courseiva.translation import gettext
from questions.labs import limits
from questions.labs.conditions import Condition
from questions.labs.patterns import expand

Moment = Annotated[int, Field(ge=-(10**9), le=10**9)]  # seconds since the lab started


class Part(BaseModel):
    """A part of the state. Defaults fill in what an author, or an older release, left out."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)


class Need(Part):
    """What something needs in order to start, and what it logs without it."""

    when: list[Condition]
    error: str


def names_in(given: Any) -> Any:
    try:
        return expand(given) if isinstance(given, str) else given
    except limits.LimitError as error:
        raise ValueError(str(error)) from error


def by_range(given: Any) -> Any:
    """Return the mapping with "gpu[01-04]" written out. A later entry adds to an earlier one."""
    if not isinstance(given, dict):
        return given
    found: dict[str, Any] = {}
    for names, value in given.items():
        for name in names_in(str(names)):
            found[name] = merged(found.get(name), value)
        if len(found) > limits.HOSTS:
            message = gettext("A lab can have at most %(limit)s of these.")
            raise ValueError(message % {"limit": limits.HOSTS})
    return found


def merged(base: Any, extra: Any) -> Any:
    if isinstance(base, dict) and isinstance(extra, dict):
        return {**base, **{key: merged(base.get(key), value) for key, value in extra.items()}}
    return extra


ByRange = BeforeValidator(by_range)
Names = Annotated[list[str], BeforeValidator(names_in)]  # a list, or "gpu[01-04],head"
