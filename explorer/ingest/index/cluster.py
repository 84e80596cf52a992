"""Running a build's shard functions on a Dask cluster."""

from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from importlib.metadata import distributions
from pathlib import Path

from explorer.corpus.parallel import Mapper, map_ahead, ordered_map
from explorer.errors import LexidriftError

_PATIENCE_SECONDS = 20


class ClusterError(LexidriftError):
    """The cluster failed, and not the build, so the shards that are finished are worth keeping."""


@contextmanager
def workers(scheduler: str | None, shared: Path) -> Iterator[Mapper]:
    """The workers of a scheduler, which must all see the folder `shared`; with none, this machine's cores."""
    if scheduler is None:
        yield ordered_map
        return
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise ClusterError(
            "A scheduler needs Dask. In Lexidrift's folder, run: pip install '.[dask]'"
        ) from None
    try:
        client = Client(scheduler, timeout=_PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ClusterError(f"No Dask scheduler answers at {scheduler}. Check its address.") from error

    def versions() -> list[str]:  # A local function is sent whole, so it runs where Lexidrift is missing.
        return sorted({found.version for found in distributions(name="lexidrift")})

    with client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
        except TimeoutError:
            raise ClusterError(f"The scheduler at {scheduler} has no workers. Start some.") from None
        for worker, (installed, sees) in client.run(lambda: (versions(), shared.is_dir())).items():
            if installed != versions():
                raise ClusterError(f"The worker {worker} lacks this version of Lexidrift. Install it there.")
            if not sees:
                raise ClusterError(
                    f"The worker {worker} cannot see {shared}. Build on storage that all have at the same path."
                )
        try:
            yield partial(map_ahead, client.get_executor(pure=False), 2 * sum(client.nthreads().values()))
        except (CancelledError, KilledWorker) as error:
            raise ClusterError(
                f"The cluster at {scheduler} was lost, or kept losing workers. "
                "Run the build again to go on from its finished shards."
            ) from error
