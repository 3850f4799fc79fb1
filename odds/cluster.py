"""A Dask cluster behind the same interface as local workers, and noticing when it is lost."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from typing import Any

from analysis.core.errors import InputError

PATIENCE = 15  # seconds to wait for a scheduler, or for a worker when there is none

Watch = Callable[[], str]
"""Says what has become of the workers if no more rows can finish, and else nothing."""


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, Watch]]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--scheduler needs the dask extra: pip install ".[dask]"') from None
    # Dask logs tracebacks when it loses its scheduler, some of them after the client has closed.
    ours = [name for name in logging.root.manager.loggerDict if name.startswith("distributed")]
    for name in [*ours, "tornado", "asyncio"]:
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError, RuntimeError):
        raise InputError(f"--scheduler: no Dask scheduler answers at {address}.") from None
    try:
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError:
            raise InputError(f"--scheduler: the cluster at {address} has no workers.") from None
        yield client.get_executor(pure=False), _watch(client, address)
    finally:
        with suppress(OSError):
            client.close(timeout=2)


def _watch(client: Any, address: str) -> Watch:
    last_seen = time.monotonic()

    def loss() -> str:
        nonlocal last_seen
        try:
            workers = client.sync(client.scheduler.ncores, callback_timeout=4 * PATIENCE)
        except Exception:  # its kind depends on how far the client has got with closing down
            return f"the scheduler at {address} stopped answering"
        if workers:
            last_seen = time.monotonic()
        elif time.monotonic() - last_seen > PATIENCE:
            return f"the cluster at {address} has had no workers for {PATIENCE} s"
        return ""

    return loss
