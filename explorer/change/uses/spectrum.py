"""The leading eigenvectors of a sparse, symmetric matrix."""

import numpy as np
from scipy import sparse

from explorer.corpus.parallel import ordered_map
from explorer.errors import LexidriftError

#: The most that any residual |Av − λv| may be, as a share of the largest eigenvalue. Each λ is then that near a
#: true eigenvalue, and each v mixes little but vectors whose eigenvalues are about as near. It is loose because
#: a corpus's last eigenvalues are almost equal, and scores hardly depend on telling their vectors apart.
TOLERANCE = 0.02
MOST_ROUNDS = 10
_SPARE_DIMENSIONS = 25
# This many rows of a product stay in the cache, while the vectors are read past them in order.
_BAND_ROWS = 640


def leading_eigenpairs(matrix: sparse.csr_array, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The largest eigenvalues, with their vectors, by subspace iteration until `TOLERANCE` is met.

    ARPACK is slower, as it multiplies by one vector at a time on one core.
    """
    size = matrix.shape[0]
    if size <= 4 * count:
        values, vectors = np.linalg.eigh(matrix.toarray())
        return values[::-1][:count], vectors[:, ::-1][:, :count]
    bands = list(
        ordered_map(lambda first: matrix[first : first + _BAND_ROWS].tocsc(), range(0, size, _BAND_ROWS))
    )

    def times(vectors: np.ndarray, shift: float) -> np.ndarray:
        product = np.empty_like(vectors)

        def fill(number: int) -> None:
            rows = slice(number * _BAND_ROWS, (number + 1) * _BAND_ROWS)
            np.add(bands[number] @ vectors, np.float32(shift) * vectors[rows], out=product[rows])

        list(ordered_map(fill, range(len(bands))))
        return product

    random = np.random.default_rng(0)
    basis = random.standard_normal((size, count + _SPARE_DIMENSIONS), np.float32)
    # A small corpus has a flatter spectrum, which takes more steps to sort, and each step costs less.
    steps = 30 if matrix.nnz < 2_000_000 else 12
    shift = 0.05  # It favours large positive eigenvalues over large negative ones.
    for _ in range(MOST_ROUNDS):
        for left in reversed(range(steps)):
            basis = times(basis, shift)
            if left < 2 or left % 3 == 1:  # Three steps do not yet cost any precision.
                basis = _orthonormal(basis)
        spectrum, rotation = np.linalg.eigh(basis.T @ (product := times(basis, shift=0)))
        values, rotation = spectrum[::-1][:count], rotation[:, ::-1][:, :count]
        vectors = product @ rotation
        residual = np.linalg.norm(vectors - basis @ (rotation * values), axis=0).max()
        if values[-1] < -shift:  # Negative eigenvalues have crowded out larger ones, which no residual shows.
            shift = -spectrum[0]
            basis = random.standard_normal(basis.shape, np.float32)
        elif residual <= TOLERANCE * abs(values[0]):
            return values, vectors / np.maximum(np.linalg.norm(vectors, axis=0), 1e-12)
    raise LexidriftError(
        "The words could not be placed: the eigenvectors of their network did not converge in "
        f"{MOST_ROUNDS * steps} steps. Build the corpus with a higher minimum count, or use another scorer."
    )


def _orthonormal(basis: np.ndarray) -> np.ndarray:
    lengths, axes = np.linalg.eigh((basis.T @ basis).astype(np.float64))
    return basis @ (axes / np.sqrt(np.maximum(lengths, lengths[-1] * 1e-7))).astype(np.float32)
