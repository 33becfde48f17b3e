"""Corrections to published keys. A higher app keeps them, and settings name its functions."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from courseiva.plugins import Plugins
from questions.models import Version
from questions.types.base import Json
from questions.versions import differences


class Erratum(NamedTuple):
    keys: Sequence[Json]  # those now accepted; none if the version's own key stands
    reason: str
    order: int = 0  # higher for a later one


SOURCES = Plugins[Callable[[Collection[int]], Mapping[int, Erratum]]]("ERRATA_SOURCES")
CARRIERS = Plugins[Callable[[int, int], None]]("ERRATA_CARRIERS")
RECORDERS = Plugins[Callable[[int, Erratum], None]]("ERRATA_RECORDERS")


def errata_for(versions: Collection[int]) -> dict[int, Erratum]:
    return {pk: erratum for source in SOURCES for pk, erratum in source(versions).items()}


def carries_over(old: differences.Source, new: differences.Source) -> bool:
    """Return whether a correction of the old wording also holds for the new one."""
    return differences.ask_the_same(old, new) and old.get("also_accept") == new.get("also_accept")


def record(version: Version, erratum: Erratum) -> None:
    """Give a correction to a version that nobody has answered yet."""
    for recorder in RECORDERS:
        recorder(version.pk, erratum)


def carry_over(successions: Collection[tuple[Version, Version]]) -> None:
    """A new rationale or review date must not make an accepted answer incorrect again."""
    found = errata_for([old.pk for old, _ in successions])
    for old, new in successions:
        is_rekeyed = old.pk in found and found[old.pk].keys
        if is_rekeyed and carries_over(old.source, new.source):
            for carrier in CARRIERS:
                carrier(old.pk, new.pk)
