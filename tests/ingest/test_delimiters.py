"""Guessing delimiters."""

import pytest

from explorer.ingest.inputs.delimiters import cell_reader, guess_dialect


@pytest.mark.parametrize(
    ("lines", "last"),
    [
        (["1850;Come, go, stay", "1900;Yes, no", "1950;So, be, it, then"], ["1950", "So, be, it, then"]),
        (['1850,"Come; go"', '1900,"Yes; no"'], ["1900", "Yes; no"]),
        (["1850\tCome", '1900\t"Go," he said'], ["1900", '"Go," he said']),
        (["Scores, 2020", "a|1", "b|2"], ["b", "2"]),
        (["a;0,5", "b;1,5"], ["b", "1,5"]),
        (["a\t0,5\t", "b\t1,5"], ["b", "1,5"]),
        (["a, b, c", "d", "e, f"], ["e", "f"]),
        (['"a" ,1', '"b" ,2'], ["b ", "2"]),
    ],
)
def test_the_delimiter_is_the_one_that_lines_rows_up(lines, last):
    dialect, splits = guess_dialect(lines, ",;|")
    assert splits and list(cell_reader(lines, **dialect))[-1] == last


@pytest.mark.parametrize("lines", [[], ["a", "b, c"], ["a 0,5", "b 1,5"]])
def test_one_column_has_no_delimiter(lines):
    assert not guess_dialect(lines, ",;|")[1]
