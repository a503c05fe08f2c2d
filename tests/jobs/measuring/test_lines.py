import pytest

from workbench.errors import CopiaError
from workbench.jobs.measuring.lines import parallel_lines

LINES = ["Él dijo\u2028que sí.", "", "Y se fue."]


def read(folder, *contents):
    paths = [folder / f"{index}.txt" for index in range(len(contents))]
    for path, data in zip(paths, contents, strict=True):
        path.write_bytes(data)
    return list(map(list, parallel_lines(paths)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(("between", "after"), [("\n", ""), ("\r\n", "\r\n\r\n \r\n"), ("\r", "\r")])
def test_the_way_a_file_was_saved_makes_no_difference(tmp_path, encoding, between, after):
    saved = (between.join(LINES) + after).encode(encoding)
    assert read(tmp_path, saved, b"a\nb\nc\n") == [LINES, ["a", "b", "c"]]


def test_unequal_files_are_refused_with_both_counts(tmp_path):
    with pytest.raises(CopiaError, match=r"1\.txt has 2 lines and .*0\.txt has 3;"):
        read(tmp_path, b"a\nb\nc\n\n", b"a\nb\n")
