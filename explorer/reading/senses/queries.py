"""A sense as a target: word@sense."""

from collections.abc import Callable

from explorer.change.encoder.models import Model
from explorer.change.uses.encoded import read_with
from explorer.corpus.comparison import COMPANY, CONTEXT, Method
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Selection, Target
from explorer.errors import LexidriftError
from explorer.reading.senses.model import find_senses
from explorer.reading.senses.scheme import UNSURE, Scheme
from explorer.reading.trace import lens_of


def sense_target(scheme_of: Callable[[str], Scheme], corpus: Corpus, target: Target, given: str) -> Target:
    """Its uses are the tagged and the predicted ones, by the model that the reader last worked with."""
    scheme, model = scheme_of(target.label), read_with(corpus)
    is_read = scheme.in_context and (model or Model().is_here)
    method = (
        Method(scorer=CONTEXT, model=model.given if model else None) if is_read else Method(scorer=COMPANY)
    )
    senses = find_senses(corpus, target, None, scheme, lens_of(corpus, method))
    number = senses.number_of(given)
    if not len(keys := senses.uses.keys[senses.numbers == number]):
        raise LexidriftError(f"The sense “{given}” of “{target.label}” has no uses yet. Tag some.")
    return Selection.among(
        target, UNSURE if number < 0 else senses.scheme.senses[number].name or str(number + 1), keys
    )
