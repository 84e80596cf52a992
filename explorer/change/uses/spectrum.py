"""The leading eigenvectors of a sparse, symmetric matrix."""

import numpy as np
from scipy import sparse

from explorer.corpus.parallel import ordered_map

_SPARE_DIMENSIONS = 25
# This many rows of a product stay in the cache, while the vectors are read past them in order.
_BAND_ROWS = 640


def leading_eigenpairs(matrix: sparse.csr_array, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The largest eigenvalues, with their vectors, by subspace iteration.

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

    basis = np.random.default_rng(0).standard_normal((size, count + _SPARE_DIMENSIONS), np.float32)
    # A small corpus has a flatter spectrum, which takes more steps to sort, and each step costs less.
    for left in reversed(range(30 if matrix.nnz < 2_000_000 else 12)):
        # The shift favours large positive eigenvalues over large negative ones.
        basis = times(basis, shift=0.05)
        if left < 2 or left % 2:  # Two steps do not yet cost any precision.
            basis = _orthonormal(basis)
    values, rotation = np.linalg.eigh(basis.T @ (product := times(basis, shift=0)))
    vectors = product @ rotation[:, ::-1][:, :count]
    return values[::-1][:count], vectors / np.maximum(np.linalg.norm(vectors, axis=0), 1e-12)


def _orthonormal(basis: np.ndarray) -> np.ndarray:
    lengths, axes = np.linalg.eigh((basis.T @ basis).astype(np.float64))
    return basis @ (axes / np.sqrt(np.maximum(lengths, lengths[-1] * 1e-7))).astype(np.float32)
