"""The list of visits that a pack was trained on."""

import pytest

from wenzhen.errors import InvalidInput
from wenzhen.findings import Status
from wenzhen.simulator.cases import Case
from wenzhen_models.diagnosis.seen import digest, list_seen, read_seen

VISIT = Case("MZ001", "小儿腹泻", {"腹泻": Status.PRESENT}, {"发热": Status.ABSENT}, "腹泻2天")
FORMAT_1 = "format 1\na58e286aa1ce8ac1\n"


@pytest.mark.parametrize("saved", [FORMAT_1, "\ufeff" + FORMAT_1.replace("\n", "\r\n")])
def test_format_1_is_written_and_read(tmp_path, saved):
    assert list_seen([VISIT, VISIT]) == FORMAT_1
    (tmp_path / "seen").write_bytes(saved.encode())
    assert read_seen(tmp_path / "seen") == {digest(VISIT)}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"format 2\nanything\n", "has format 2; upgrade"),
        (b"", "is not a list"),
        (FORMAT_1.encode()[:-5], "is not a list"),
        (b"format 1\n\xff\xfe", "is not a list"),
    ],
)
def test_a_later_or_damaged_list_is_refused(tmp_path, content, cause):
    (tmp_path / "seen").write_bytes(content)
    with pytest.raises(InvalidInput, match=cause):
        read_seen(tmp_path / "seen")
