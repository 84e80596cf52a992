from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.corpus.filters import Choice
from explorer.network.view import View
from explorer.web.shared.address import KEYS, Address

years = st.none() | st.integers(-500, 2000)


@given(st.lists(st.text(min_size=1), max_size=3), st.floats(0, 20), years)
def test_a_view_survives_its_address(demo, hidden, min_ppmi, split):
    view = View(hide=hidden, split=split, min_ppmi=min_ppmi, measure="llr")
    assert Address(demo, urlencode(view.options())).read(View) == view


@pytest.mark.parametrize(
    "bad", ["rank=0", "rank=2.5", "rank=inf", "min_ppmi=nan", "order=4", "communities=x"]
)
def test_a_damaged_address_keeps_the_rest(demo, bad):
    address = Address(demo, f"word=war&links=2&{bad}")
    [problem] = address.mend(KEYS)
    assert address.view == View(words=("war",), links=2, max_nodes=250) and bad.split("=")[1] in str(problem)


@given(st.sampled_from(["", "party=Whig", "party=Tory; old"]), st.tuples(years, years))
def test_a_choice_of_period_survives_its_description(group, span):
    assert Choice.read(str(Choice(group, span))) == Choice(group, span)
