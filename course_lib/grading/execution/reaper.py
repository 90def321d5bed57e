"""Kill a worker, and remove its folder, once the command that started it has ended in any way.

Usage: python reaper.py PID FOLDER. The command holds the other end of standard input, and the
system closes that even after a crash. A thread inside the worker would not do: compiled code can
keep it from running.
"""

import os
import signal
import sys
from contextlib import suppress


def kill_tree(pid: int) -> None:
    import psutil

    with suppress(psutil.Error):
        worker = psutil.Process(pid)
        for process in [*worker.children(recursive=True), worker]:
            with suppress(psutil.Error):
                process.kill()
    # Its group also holds the processes whose own parent has ended.
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)


def main(pid: str, folder: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdin.read()
    import shutil

    kill_tree(int(pid))
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
