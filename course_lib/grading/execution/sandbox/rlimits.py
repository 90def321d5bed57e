"""Resource limits on Linux."""

import ctypes
import resource
import signal

import psutil

from course_lib.grading.execution.sandbox.scratch import SCRATCH_BYTES

_WORKER_LIMITS = {
    resource.RLIMIT_FSIZE: SCRATCH_BYTES,
    resource.RLIMIT_NOFILE: 64,
    resource.RLIMIT_CORE: 0,
}
_PR_SET_PDEATHSIG = 1
_LIBC = ctypes.CDLL(None)


def limit_worker(memory_bytes: int) -> None:
    _LIBC.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    for kind, limit in {**_WORKER_LIMITS, resource.RLIMIT_AS: memory_bytes}.items():
        _lower(kind, limit)


def limit_growth(extra_bytes: int) -> None:
    """Let this process use at most so much more memory than it does now."""
    _lower(resource.RLIMIT_AS, psutil.Process().memory_info().vms + extra_bytes)


def _lower(kind: int, limit: int) -> None:
    ceiling = resource.getrlimit(kind)[1]
    limit = limit if ceiling == resource.RLIM_INFINITY else min(limit, ceiling)
    resource.setrlimit(kind, (limit, limit))
