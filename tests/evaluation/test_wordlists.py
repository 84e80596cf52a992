"""Target lists and label files."""

import pytest

from explorer import LexidriftError
from explorer.evaluation.wordlists import parse_targets, parse_values


@pytest.mark.parametrize(
    "text",
    [
        "word\ndico#2\n-ne\n",
        "\ufeffword \r\n\r\ndico#2\r\n'-ne",
        "word, dico#2, -ne",
        "word dico#2 -ne",
        "# my list\nword 1\ndico#2 0\n-ne 1\n",
        'id;Lemma\n1;"word"\n2;dico#2\n;\n3;-ne\n',
    ],
)
def test_target_lists_as_people_save_them(text):
    assert parse_targets(text) == ["word", "dico#2", "-ne"]


@pytest.mark.parametrize(
    "text",
    [
        "word\t0.5\nnan\t1\n",
        "word 0,5\nnan 1",
        "Graded change, 2020\n\nword;0,5\nnan;1\n;\n",
        'Word,Gold\r\n"word",0.5\r\nnan,TRUE\r\n',
        "sep=;\nword;5e-1;\nnan;1;\n",
    ],
)
def test_label_files_as_people_save_them(text):
    assert parse_values(text, "gold.txt").rows() == [("word", 0.5), ("nan", 1)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\t1\nb\tmuch\n", "line 2"),
        ("a\t1\nb\n", "line 2"),
        ("a\tn/a\nb\t1\n", "line 1"),
        ("a\tNaN\nb\t1\n", "line 1"),
        ("a\t1\na\t0\n", "second, different"),
        ("\n", "no words"),
    ],
)
def test_an_ambiguous_label_file_is_refused_with_its_line(text, message):
    with pytest.raises(LexidriftError, match=f"gold.txt.*{message}"):
        parse_values(text, "gold.txt")
