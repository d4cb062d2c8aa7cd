"""Our own child processes, which talk to their parent in pickles."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

NICENESS = 10  # keys come first on a busy machine


def start(module: str, *arguments: str) -> subprocess.Popen[bytes]:
    # -P and PYTHONPATH: a folder called "core" beside the user's file must not be imported.
    command = [sys.executable, "-P", "-m", f"{__package__}.{module}", *arguments]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    pipe = subprocess.PIPE
    return subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment
    )


def give_way() -> None:
    os.nice(NICENESS)


def reply(message: object) -> None:
    pickle.dump(message, sys.stdout.buffer)
    sys.stdout.buffer.flush()
