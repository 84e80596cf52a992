"""The settings of training. Light on imports, so that the command line can list them at once."""

from dataclasses import dataclass

from explorer.settings import Settings, setting


@dataclass(frozen=True)
class Training(Settings):
    """Skip-gram with negative sampling. The defaults are the UWB paper's."""

    dimensions: int = setting(
        100, "Dimensions", "vector size", "Numbers in each word's vector.", least=2, most=1000
    )
    window: int = setting(5, "Window", "window", "Words of context on each side.", least=1, most=100)
    negatives: int = setting(
        5, "Negatives", "number of negative samples", "Per context word.", least=1, most=100
    )
    epochs: int = setting(5, "Passes", "number of epochs", "Passes over the text.", least=1, most=1000)
    min_count: int = setting(5, "Fewest uses", "minimum count", "Rarer words get no vector.", least=1)
    seed: int = setting(1, "Seed", "random seed", "The same seed gives the same vectors.", most=2**31)
    workers: int = setting(
        1, "Threads", "number of threads a period", "Only 1 repeats exactly.", least=1, most=64
    )
