"""Several files, or a folder of them, as one bank."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from courseiva.errors import InputError
from courseiva.files.limits import UnreadableError
from courseiva.translation import gettext
from questions.formats import read_file
from questions.records import Bank, Exam, Note, Objective, Passage, Question

Placed = TypeVar("Placed", Note, Passage, Question)


def files_in(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
        elif inside := sorted(file for file in path.glob("[!.]*") if file.is_file()):
            yield from inside
        else:
            raise InputError(gettext("%(path)s: the folder has no files.") % {"path": path})


def read_each(paths: Iterable[Path], mapping: Any = None) -> Iterator[tuple[str, Bank]]:
    for path in files_in(paths):
        try:
            yield path.name, read_file(path, mapping=mapping)
        except UnreadableError:
            raise
        except InputError as error:
            raise InputError(f"{path}: {error}") from error


def read_all(paths: Iterable[Path], mapping: Any = None) -> Bank:
    return joined(list(read_each(paths, mapping)))


def joined(banks: Sequence[tuple[str, Bank]]) -> Bank:
    """One bank from named ones. The fullest exam description stands for all."""
    if len(banks) == 1:
        return banks[0][1]

    def placed(name: str, things: Iterable[Placed]) -> list[Placed]:
        return [thing.model_copy(update={"where": f"{name}, {thing.where}"}) for thing in things]

    exams = [bank.exam for _, bank in banks if bank.exam]
    return Bank(
        exam=_fullest(exams) if exams else None,
        cases=tuple({case.id: case for _, bank in banks for case in bank.cases}.values()),
        questions=tuple(q for name, bank in banks for q in placed(name, bank.questions)),
        skipped=tuple(note for name, bank in banks for note in placed(name, bank.skipped)),
        warnings=tuple(note for name, bank in banks for note in placed(name, bank.warnings)),
        unused=tuple(text for name, bank in banks for text in placed(name, bank.unused)),
    )


def _fullest(exams: Sequence[Exam]) -> Exam:
    """Return the description with the most topics, with the objectives that any of them lists."""

    def folded(name: str) -> str:
        return " ".join(name.split()).casefold()

    fullest = max(exams, key=lambda exam: len(exam.topics))
    language = next((exam.language for exam in (fullest, *exams) if exam.language), "")
    fullest = fullest.model_copy(update={"language": language})
    topics = {folded(topic.name): topic for topic in fullest.topics}
    listed: dict[str, dict[str, Objective]] = defaultdict(dict)
    for topic in (topic for exam in exams for topic in exam.topics if topic.objectives):
        topics.setdefault(folded(topic.name), topic)
        known = listed[folded(topic.name)]
        for objective in topic.objectives:  # one file may list what another has the note of
            if objective.note or folded(objective.key) not in known:
                known[folded(objective.key)] = objective
    merged = tuple(
        topic.model_copy(update={"objectives": tuple(listed[name].values())})
        for name, topic in topics.items()
    )
    return fullest.model_copy(update={"topics": merged})
