"""Rates of use, with the uncertainty that comes from how unevenly sources use a word."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse, special

_NORMAL = 1.96
#: It is added to a count before its logarithm is taken, so that a word with none has a ratio.
_HALF = 0.5


@dataclass(frozen=True)
class Rates:
    """Of some terms in one period. With c a source's uses and n its tokens, these are the sums of c, c·n and c²."""

    uses: np.ndarray
    products: np.ndarray
    squares: np.ndarray
    #: Each source's n.
    sizes: np.ndarray

    @classmethod
    def of(cls, counts: sparse.csr_array, squares: sparse.csr_array, tokens: np.ndarray) -> "Rates":
        """`tokens` is 0 for a source of another period."""
        inside = (tokens > 0).astype(float)
        return cls(counts @ inside, counts @ tokens, squares @ inside, tokens[tokens > 0])

    @property
    def rate(self) -> np.ndarray:
        return self.uses / max(self.sizes.sum(), 1)

    def residue(self, rate: np.ndarray) -> np.ndarray:
        """The sum over sources of (c − rate · n)²."""
        return np.maximum(self.squares - 2 * rate * self.products + rate**2 * (self.sizes @ self.sizes), 0)

    @property
    def variance(self) -> np.ndarray:
        """Of `uses`: as sources show it, and at least that of independent uses."""
        return np.maximum(self.residue(self.rate) * len(self.sizes) / max(len(self.sizes) - 1, 1), self.uses)

    @property
    def log_variance(self) -> np.ndarray:
        return (self.variance + _HALF) / (self.uses + _HALF) ** 2

    def interval(self) -> tuple[np.ndarray, np.ndarray]:
        """The rate's 95% interval: Garwood's, for the independent uses that these are worth."""
        clump = np.maximum(self.variance / np.maximum(self.uses, 1), 1)
        worth, scale = self.uses / clump, clump / max(self.sizes.sum(), 1)
        return np.nan_to_num(special.gammaincinv(worth, 0.025)) * scale, special.gammaincinv(
            worth + 1, 0.975
        ) * scale


def compared(first: Rates, second: Rates) -> dict[str, np.ndarray]:
    """The `log_ratio` of the second rate to the first, from `low` to `high`, and the `p` of their being equal."""
    sides = (first, second)
    sizes, sources = (np.array([total(each.sizes) for each in sides]) for total in (np.sum, len))
    # The half use is shared by size, or a word that a small group lacks by chance would seem typical of it.
    smoothed = [each.rate + 2 * _HALF / sizes.sum() for each in sides]
    ratio, margin = (
        np.log2(smoothed[1] / smoothed[0]),
        _NORMAL * np.sqrt(first.log_variance + second.log_variance) / np.log(2),
    )
    pooled = (first.uses + second.uses) / sizes.sum()
    # The larger of two variances: if the sources were dealt at random, and as each side's own show it.
    dealt = (
        sum(each.residue(pooled) for each in sides)
        * sources.prod()
        / (sources.sum() * max(sources.sum() - 1, 1))
    )
    variance = np.maximum(
        dealt * (1 / sizes).sum() ** 2, first.variance / sizes[0] ** 2 + second.variance / sizes[1] ** 2
    )
    p = special.erfc(np.abs(second.rate - first.rate) / np.sqrt(2 * np.maximum(variance, 1e-300)))
    return {"log_ratio": ratio, "low": ratio - margin, "high": ratio + margin, "p": p}
