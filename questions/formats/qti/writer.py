"""Writes a QTI 1.2 package, laid out as Canvas exports a quiz."""

import hashlib
import io
import zipfile
from xml.etree.ElementTree import Element

from courseiva.translation import gettext, gettext_lazy
from questions.formats.lms.export import (
    CASE_SENSITIVITY,
    PAIR_RATIONALES,
    PINS,
    SHUFFLING,
    UNITS,
    Writing,
    file_name,
)
from questions.formats.markup.export import Exported
from questions.formats.qti.package import MANIFEST
from questions.formats.qti.version1.item_writer import TYPES, add_item
from questions.formats.safe_xml import add, serialised
from questions.formats.source import Written
from questions.records import Bank, ImageFile, Question

_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_PACKAGING = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
_CANVAS_SETTINGS = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
_NO_SHUFFLING = gettext_lazy(
    "Canvas cannot keep only some options in place. The options are shuffled once in the file, "
    "and not again for each learner."
)


def write(bank: Bank) -> Written:
    holds = (SHUFFLING, PINS, CASE_SENSITIVITY, UNITS, PAIR_RATIONALES)
    writing = Writing(bank, holds, types=TYPES)
    title = (bank.exam.title or bank.exam.code if bank.exam else "") or "Questions"
    # Canvas replaces a quiz that it knows by this ident, so two banks must not share one.
    stems = "\n".join([title, *(question.stem for question in bank.questions)])
    ident = "q" + hashlib.sha256(stems.encode()).hexdigest()[:24]
    images: dict[str, bytes] = {}

    def address(image: ImageFile) -> str:
        images[path := f"images/{file_name(image)}"] = image.data
        return f"$IMS-CC-FILEBASE$/{path}"

    root = Element("questestinterop", xmlns=_QTI)
    section = add(
        add(root, "assessment", ident=ident, title=title), "section", ident="root_section"
    )
    shuffles = True  # Canvas shuffles every question's options or none
    for number, (question, case) in enumerate(writing.questions(), 1):
        if _has_fixed_places(question):
            shuffles = False
            writing.lose(str(_NO_SHUFFLING))
        if question.topic:
            writing.notes.append(gettext("Canvas does not keep topics."))
        if question.case_sensitive:
            writing.lose(gettext("Canvas does not keep case sensitivity."))
        texts = Exported(question, case, address, html_only=True)
        add_item(section, f"{ident}_{number}", question, texts, writing)

    quiz, settings = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
    documents = {
        MANIFEST: _manifest(ident, quiz, settings, list(images)),
        quiz: root,
        settings: _settings(ident, title, shuffles=shuffles),
    }
    files = {path: serialised(document, writing.notes) for path, document in documents.items()}
    return writing.written(_zipped(files | images))


def _manifest(ident: str, quiz: str, settings: str, images: list[str]) -> Element:
    manifest = Element("manifest", identifier=f"{ident}_manifest", xmlns=_PACKAGING)
    about = add(manifest, "metadata")
    add(about, "schema", "IMS Content")
    add(about, "schemaversion", "1.1.3")
    add(manifest, "organizations")
    resources = add(manifest, "resources")
    resource = add(resources, "resource", identifier=ident, type="imsqti_xmlv1p2")
    add(resource, "file", href=quiz)
    add(resource, "dependency", identifierref=f"{ident}_file0")
    for number, path in enumerate([settings, *images]):
        kind = "webcontent" if number else _CANVAS_SETTINGS
        resource = add(
            resources, "resource", identifier=f"{ident}_file{number}", type=kind, href=path
        )
        add(resource, "file", href=path)
    return manifest


def _has_fixed_places(question: Question) -> bool:
    is_fixed = not question.shuffle or any(option.pinned for option in question.options)
    return is_fixed and question.type in ("single", "multiple")


def _settings(ident: str, title: str, *, shuffles: bool) -> Element:
    quiz = Element("quiz", identifier=ident, xmlns=_CANVAS)
    add(quiz, "title", title)
    add(quiz, "shuffle_answers", str(shuffles).lower())
    add(quiz, "quiz_type", "practice_quiz")
    return quiz


def _zipped(files: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, data in files.items():
            entry = zipfile.ZipInfo(path)  # undated, so the same bank gives the same bytes
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
