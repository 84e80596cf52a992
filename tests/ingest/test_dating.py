"""The order of groups, and errors about columns."""

import pytest

import explorer
from explorer.ingest.inputs.columns import ColumnError
from tests.ingest.test_readers import build, years
from tests.programs import write


@pytest.mark.parametrize("group_by", [None, "file"])
def test_inputs_stay_in_the_order_given(tmp_path, group_by):
    write(tmp_path, {"new-york.txt": "The king came.", "boston.txt": "The queen left."})
    inputs = [tmp_path / "new-york.txt", tmp_path / "boston.txt"]
    assert build(inputs, tmp_path, group_by=group_by).manifest.groups == ["new-york", "boston"]
    assert build(inputs, tmp_path, group_by=group_by, reverse=True).manifest.groups == ["boston", "new-york"]


@pytest.mark.parametrize("groups", [["before", "after"], ["wave 2", "wave 10"]])
def test_the_values_of_a_column_are_put_in_order(tmp_path, groups):
    write(tmp_path, {"t.csv": f"era,text\n{groups[1]},The king came.\n{groups[0]},The queen left.\n"})
    assert build(tmp_path / "t.csv", tmp_path, group_by="era").manifest.groups == groups


def test_bare_numbers_are_years_only_in_a_column_with_no_heading(tmp_path):
    rows = "1850,The king came home.\n1900,The queen left us.\n"
    write(tmp_path, {"bare.csv": rows, "named.csv": f"column 1,text\n{rows}"})
    assert years(build(tmp_path / "bare.csv", tmp_path)) == [1850, 1900]
    with pytest.raises(ColumnError, match="no date column"):
        build(tmp_path / "named.csv", tmp_path)


@pytest.mark.parametrize("given", ["in", "in/t.csv"])
@pytest.mark.parametrize(
    ("option", "value", "cause", "flag"),
    [
        ("text_column", "x", "t.csv has no column “x”. Its columns are: date, text.", "--text-column"),
        ("date_column", "x", "no column “x”. Its columns are: date.", "--date-column"),
        ("date_column", "date", "Write each year in full, as in 1850 or 1850-07-04.", "--date-column"),
        ("group_by", "x", "no column “x”. Its columns are: file, folder, date.", "--group-by"),
    ],
)
def test_a_column_error_keeps_its_cause_apart_from_its_hint(tmp_path, given, option, value, cause, flag):
    write(tmp_path, {"in/t.csv": "date,text\n01/02/03,The king came.\n02/03/04,The queen left.\n"})
    with pytest.raises(ColumnError) as caught:
        explorer.build(tmp_path / given, tmp_path / "corpus", **{option: value})
    error = caught.value
    assert error.option == option and error.cause.endswith(cause)
    assert str(error).startswith(error.cause) and flag in str(error)
