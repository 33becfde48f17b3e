import io
import zipfile

import pytest

from courseiva.errors import InputError
from courseiva.files import limits
from courseiva.files.archives import Archive


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def test_a_zip_from_windows_or_a_mac_lists_only_its_files():
    archive = Archive(zipped({"quiz\\a.xml": "a", "quiz/": "", "__MACOSX/._a.xml": "junk"}))

    assert archive.names == ["quiz/a.xml"]
    assert archive.read("quiz/a.xml") == b"a"


@pytest.mark.parametrize("path", ["../a", "b/../../a", "/a", "C:\\a", "..\\a"])
def test_a_path_that_leaves_the_zip_is_refused(path):
    with pytest.raises(InputError, match="leads outside"):
        Archive(zipped({path: "a"}))


@pytest.mark.parametrize(
    ("limit", "cause"), [("MAX_UNPACKED_BYTES", "unpacks"), ("MAX_ENTRIES", "files")]
)
def test_a_zip_past_a_limit_is_refused(monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 1)

    with pytest.raises(InputError, match=cause):
        Archive(zipped({"a": "a", "b": "b"}))


def test_a_zip_that_understates_a_size_is_refused():
    data = zipped({"a": "a" * 70_000}).replace((70_000).to_bytes(4, "little"), b"\x05\0\0\0")

    with pytest.raises(InputError, match="damaged at a"):
        Archive(data).read("a")


def test_a_cut_off_zip_is_refused():
    with pytest.raises(InputError, match="cut off"):
        Archive(zipped({"a": "a"})[:-30])


def test_compression_without_a_bound_is_refused():
    with pytest.raises(InputError, match="compression"):
        Archive(zipped({"a": "a"}, zipfile.ZIP_BZIP2))
