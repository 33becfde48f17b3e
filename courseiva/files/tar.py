"""Gzipped tar files, read in memory and within the same limits as zip files."""

import gzip
import io
import posixpath
import tarfile
import zlib
from itertools import islice

from courseiva.errors import InputError
from courseiva.files import limits
from courseiva.files.archives import Archive
from courseiva.translation import gettext

_DAMAGE = (tarfile.TarError, zlib.error, EOFError, OSError, ValueError, RecursionError)
_MARK = slice(257, 262)  # where a tar file's first header says "ustar"


def is_tar(data: bytes) -> bool:
    """Safari takes the gzip off a download, so a bare tar file counts too."""
    try:
        return _opened(data).read(_MARK.stop)[_MARK] == b"ustar"
    except _DAMAGE:
        return False


class TarArchive(Archive):
    """The regular files in a tar file. Links are not followed."""

    def __init__(self, data: bytes) -> None:
        try:
            unpacked = _opened(data).read(limits.MAX_UNPACKED_BYTES + 1)
            if len(unpacked) > limits.MAX_UNPACKED_BYTES:
                message = gettext("The archive unpacks to more than the limit of %(limit)s.")
                raise InputError(message % {"limit": limits.megabytes(limits.MAX_UNPACKED_BYTES)})
            with tarfile.open(fileobj=io.BytesIO(unpacked), mode="r:") as tar:
                members = list(islice(tar, limits.MAX_ENTRIES + 1))
        except InputError:
            raise
        except _DAMAGE as error:
            raise InputError(gettext("The archive is cut off or damaged.")) from error
        if len(members) > limits.MAX_ENTRIES:
            message = gettext("The archive has more than %(limit)d files.")
            raise InputError(message % {"limit": limits.MAX_ENTRIES})
        self._unpacked = unpacked
        self._members = {
            posixpath.normpath(member.name): member
            for member in members
            if member.isreg() and not posixpath.basename(member.name).startswith("._")
        }

    @property
    def names(self) -> list[str]:
        return list(self._members)

    def __contains__(self, name: str) -> bool:
        return name in self._members

    def read(self, name: str) -> bytes:
        if name not in self._members:
            raise InputError(gettext("The archive has no %(name)s.") % {"name": name})
        member = self._members[name]
        return self._unpacked[member.offset_data : member.offset_data + member.size]


def _opened(data: bytes) -> io.BufferedIOBase:
    stream = io.BytesIO(data)
    return gzip.GzipFile(fileobj=stream) if data.startswith(b"\x1f\x8b") else stream
