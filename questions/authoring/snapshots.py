"""A draft as an unsaved `Version`, with its text rendered and its answer material set apart."""

import hashlib
import json
from collections.abc import Mapping
from functools import partial
from typing import Any

from django.utils.html import format_html
from django.utils.translation import override

from courseiva.text import Picture, render
from questions import records
from questions.authoring import review_log, wording
from questions.authoring.drafts import Draft
from questions.images import digests_of
from questions.lint.flaws import is_web_address
from questions.models import Image, Version, VersionImage
from questions.types import TYPES

FILING = wording.FILING


def source_of(draft: Draft) -> dict[str, Any]:
    """Return the draft's wording and byline, as `Version.source` stores them."""
    source = wording.source_of(draft.record, draft.case)
    if _origin_of_review(draft).get("confirmed"):
        source["review_confirmed"] = True
    return source | {"option_keys": list(draft.option_keys)}


def _origin_of_review(draft: Draft) -> review_log.Entry:
    return review_log.origin_of(draft.row.review_log, draft.record, draft.case)


def digest_of(source: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(source, sort_keys=True).encode()).hexdigest()


def compose(draft: Draft) -> Version:
    """The draft must be free of lint errors."""
    record, kind, source = draft.record, TYPES[draft.record.type], source_of(draft)
    pictures = _pictures(draft.row.images, draft.images)
    html = partial(render, text_format=record.text_format, pictures=pictures)
    rows = draft.rows

    with override(None):  # what is stored must not depend on its author's language
        prompt = kind.prompt(record, rows, html)
    prompt |= kind.stem_parts(html(record.stem), _figure(record, pictures, "question"))
    if draft.case:
        prompt["case"] = case_prompt(draft.case, draft.images)

    feedback: dict[str, Any] = {
        "explanation_html": html(record.explanation),
        "trap_html": html(record.trap),
        "figure_html": _figure(record, pictures, "answer"),
        "misconception": record.misconception,
        "rationales": {key: html(text) for key, text in kind.rationales(record, rows).items()},
        "trapped": [key for key, option in rows if option.trap],
        "references": [
            {"title": each.title or each.url, "url": each.url if is_web_address(each.url) else ""}
            for each in record.references
        ],
        "byline": {name: source[name] for name in records.BYLINE},
    }
    if origin := _origin_of_review(draft):
        feedback["byline"] |= {name: origin[name] for name in ("confirmed", "entered_by")}
    return Version(
        question=draft.row,
        type=record.type,
        case=draft.row.case,
        prompt=prompt,
        searchable="\n".join([record.stem, *sorted(kind.search_texts(record))]).lower(),
        key=kind.key(record, rows),
        feedback=feedback,
        source=source,
        digest=digest_of(source),
    )


def case_prompt(case: records.Case, stored: Mapping[str, Image]) -> dict[str, str]:
    exhibits = _pictures(digests_of(case.images), stored)
    return {"title": case.title, "html": render(case.text, case.text_format, exhibits)}


def image_uses(version: Version, draft: Draft) -> list[VersionImage]:
    digests = {
        *draft.row.images.values(),
        *(draft.row.case.images.values() if draft.row.case else ()),
    }
    asked, told = (
        json.dumps(part) if digests else "" for part in (version.prompt, version.feedback)
    )
    return [
        VersionImage(version=version, image_id=digest, with_answer=digest not in asked)
        for digest in digests
        if digest in asked or digest in told
    ]


def _pictures(names: Mapping[str, str], stored: Mapping[str, Image]) -> dict[str, Picture]:
    images = {name: stored[digest] for name, digest in names.items()}
    return {name: Picture(i.get_absolute_url(), i.width, i.height) for name, i in images.items()}


def _figure(record: records.Question, pictures: Mapping[str, Picture], shown: str) -> str:
    if not record.image or record.image.shown != shown:
        return ""
    tag = '<p class="figure"><img src="{}" width="{}" height="{}" alt="{}"></p>'
    return format_html(tag, *pictures[record.image.name], record.image.alt)
