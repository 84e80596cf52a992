"""The eigensolver's check that it has converged."""

import numpy as np
import pytest
from scipy import sparse

from explorer import LexidriftError
from explorer.change.uses import spectrum


def diagonal(leading, rest):
    """Its eigenvalues are its entries, and its eigenvectors the axes."""
    return sparse.diags_array(np.array([*leading, *rest], np.float32)).tocsr()


@pytest.mark.parametrize(
    ("leading", "rest"),
    [([1, 0.99], [0.9] * 20_000), ([0.5, 0.4], [-0.9] * 50 + [0] * 500)],
    ids=["a crowd just below", "large negative eigenvalues"],
)
def test_it_goes_on_where_thirty_steps_give_a_wrong_answer(leading, rest):
    values, vectors = spectrum.leading_eigenpairs(diagonal(leading, rest), 2)
    np.testing.assert_allclose(values, leading, atol=2e-3)
    np.testing.assert_allclose(np.linalg.norm(vectors[:2], axis=0), 1, atol=1e-2)


def test_it_says_so_if_it_never_converges(monkeypatch):
    monkeypatch.setattr(spectrum, "MOST_ROUNDS", 1)
    with pytest.raises(LexidriftError, match="did not converge in 30 steps"):
        spectrum.leading_eigenpairs(diagonal([1, 0.99], [0.9] * 20_000), 2)
