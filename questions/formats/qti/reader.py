"""Finds the QTI documents in a file or a zip, and hands each to its version's reader."""

import posixpath
from functools import partial
from xml.etree.ElementTree import Element

from courseiva.errors import InputError
from courseiva.translation import gettext
from questions.formats import safe_xml
from questions.formats.lms.collector import Reading
from questions.formats.qti import version1, version2
from questions.formats.qti.package import ITEM_ROOTS, TEST_ROOTS, Package
from questions.formats.source import Source
from questions.records import Bank


def recognises(source: Source) -> bool:
    if source.archive is None:
        return safe_xml.root_name(source.text) in (*ITEM_ROOTS, *TEST_ROOTS, "manifest")
    if "[Content_Types].xml" in source.archive:  # Word or Excel
        return False
    package = Package(source.archive)
    return bool(package.manifest) or any(root in ITEM_ROOTS for _, root in package.documents())


def read(source: Source) -> Bank:
    reading = Reading()
    if source.archive is not None:
        _read_package(Package(source.archive), reading)
        return reading.bank()
    root = source.parse_xml()
    if root.tag not in ITEM_ROOTS:
        raise InputError(
            gettext("This file only lists the questions of a QTI package. Import the whole zip.")
        )
    if root.tag == "questestinterop":
        version1.read_documents({"": root}, reading, lambda _: None)
    else:
        version2.read_item(version2.renamed(root), safe_xml.line_of(root), reading, None)
    return reading.bank()


def _read_package(package: Package, reading: Reading) -> None:
    roots = dict(package.documents())
    listed = _listed(package, reading)
    wanted = (*ITEM_ROOTS, *TEST_ROOTS)
    paths = [
        path
        for path in dict.fromkeys([*listed, *roots])
        if roots.get(path) in wanted or path in listed
    ]
    documents = {
        path: root for path in paths if (root := _parsed(package, path, reading)) is not None
    }
    old = {path: root for path, root in documents.items() if root.tag == "questestinterop"}
    version1.read_documents(_without_reduced_copies(old), reading, package.finder)

    topics: dict[str, str] = {}
    for path, root in documents.items():
        if root.tag in TEST_ROOTS:
            topics |= _sections(package, path, version2.renamed(root))
    for path in dict.fromkeys([*topics, *documents]):
        if path in documents and path not in old and documents[path].tag in ITEM_ROOTS:
            item = version2.renamed(documents[path])
            version2.read_item(item, path, reading, package.finder(path), topics.get(path, ""))
    if not (reading.questions or reading.skipped):
        reading.warn("file", gettext("The package has no QTI questions in it."))


def _parsed(package: Package, path: str, reading: Reading) -> Element | None:
    """One broken file does not cost the others, but an unsafe one refuses the package."""
    warn = partial(reading.warn, path)
    data = package.archive.read(path)
    try:
        return safe_xml.parse(safe_xml.xml_text(data, warn), warn)
    except safe_xml.UnsafeError as error:
        raise InputError(f"{path}: {error}") from error
    except InputError as error:
        if path == package.manifest:
            warn(str(error))
        else:
            reading.skip(path, str(error))
        return None


def _listed(package: Package, reading: Reading) -> dict[str, None]:
    """The QTI files that the manifest names, in its order."""
    manifest = _parsed(package, package.manifest, reading) if package.manifest else None
    paths: dict[str, None] = {}
    for resource in [] if manifest is None else manifest.iter("resource"):
        if "qti" not in resource.get("type", ""):
            continue
        addresses = [each.get("href", "") for each in [resource, *resource.findall("file")]]
        address = next((each for each in addresses if each.lower().endswith((".xml", ".qti"))), "")
        if path := address and package.locate(address, package.manifest):
            paths[path] = None
        elif address:
            reading.skip(
                address[:200], gettext("The package lists this file but does not contain it.")
            )
    return paths


def _without_reduced_copies(documents: dict[str, Element]) -> dict[str, Element]:
    """A Canvas course export holds each quiz twice, and only one copy has every question."""
    full = {
        posixpath.basename(path).partition(".")[0]
        for path, root in documents.items()
        if "non_cc_assessments/" in path
        and any(element.tag in ("item", "sourcebank_ref") for element in root.iter())
    }
    return {
        path: root
        for path, root in documents.items()
        if posixpath.basename(posixpath.dirname(path)) not in full
    }


def _sections(package: Package, path: str, test: Element) -> dict[str, str]:
    """Each item's file, in the test's order, with the title of its section as its topic."""
    sections = [
        each
        for each in test.iter("assessmentSection")
        if each.find("assessmentItemRef") is not None
    ]
    return {
        item: section.get("title", "").strip() if len(sections) > 1 else ""
        for section in sections
        for reference in section.findall("assessmentItemRef")
        if (item := package.locate(reference.get("href", ""), path))
    }
