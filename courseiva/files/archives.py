"""Zip files, read in memory and within limits. Nothing is ever unpacked to disk."""

import io
import re
import zipfile
import zlib

from courseiva.errors import InputError
from courseiva.files import limits
from courseiva.translation import gettext, grouped

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)
_LEAVES = re.compile(r"^/|^[A-Za-z]:|(^|/)\.\.(/|$)")
_ENCRYPTED = 0x1


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


class Archive:
    """The files in a zip, by their path with forward slashes."""

    def __init__(self, data: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise InputError(gettext("The zip file is cut off or damaged.")) from error
        entries = self._zip.infolist()
        _check(entries)
        self._entries = {
            path: entry
            for entry in entries
            if not (path := _path(entry)).endswith("/") and not path.startswith("__MACOSX/")
        }

    @property
    def names(self) -> list[str]:
        return list(self._entries)

    def __contains__(self, name: str) -> bool:
        return name in self._entries

    def read(self, name: str) -> bytes:
        if name not in self._entries:
            raise InputError(gettext("The zip file has no %(name)s.") % {"name": name})
        entry = self._entries[name]
        try:
            with self._zip.open(entry) as file:
                # Asking for a size bounds the work, even where the stated size is a lie.
                return file.read(entry.file_size + 1)
        except _DAMAGE as error:
            raise InputError(
                gettext("The zip file is cut off or damaged at %(name)s.") % {"name": name}
            ) from error


def _path(entry: zipfile.ZipInfo) -> str:
    return entry.filename.replace("\\", "/").removeprefix("./")


def _check(entries: list[zipfile.ZipInfo]) -> None:
    if len(entries) > limits.MAX_ENTRIES:
        raise InputError(
            gettext("The zip file has more than %(limit)s files.")
            % {"limit": grouped(limits.MAX_ENTRIES)}
        )
    if sum(entry.file_size for entry in entries) > limits.MAX_UNPACKED_BYTES:
        limit = limits.megabytes(limits.MAX_UNPACKED_BYTES)
        raise InputError(
            gettext("The zip file unpacks to more than the limit of %(limit)s.") % {"limit": limit}
        )
    for entry in entries:
        if _LEAVES.search(_path(entry)):
            raise InputError(
                gettext("The zip file has a path that leads outside it: %(path)s.")
                % {"path": repr(entry.filename)}
            )
        if entry.flag_bits & _ENCRYPTED:
            raise InputError(gettext("The zip file has a password. Save it without one."))
        # zipfile puts no bound on the output of its other methods.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(
                gettext("The zip file uses an unusual compression. Zip it again with Deflate.")
            )
