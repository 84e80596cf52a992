import inspect

import pytest

import explorer

CALLS = [name for name in explorer.__all__ if inspect.isfunction(getattr(explorer, name))]


@pytest.mark.parametrize("name", CALLS)
def test_a_misspelt_keyword_is_refused_with_the_choices(name):
    first = next(iter(inspect.signature(getattr(explorer, name)).parameters))
    with pytest.raises(explorer.LexidriftError, match=f"no option “splitt”. The choices are: {first}"):
        getattr(explorer, name)(splitt=1900)


def test_the_choices_are_spelled_as_calls_spell_them(demo):
    with pytest.raises(
        explorer.LexidriftError, match=r"periods, method, model, voice, rule.* ranking, .* dimensions"
    ):
        explorer.score(demo, scorer="cca")
