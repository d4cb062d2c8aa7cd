"""Our own child processes, which talk to their parent in pickles."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

from core.user.system import BACKGROUND_FLAGS


def start(module: str, *arguments: str, gives_way: bool = True) -> subprocess.Popen[bytes]:
    """Run one of our modules, with pipes to and from it. If it `gives_way`, it runs when idle."""
    # -P and PYTHONPATH: a folder called "core" beside the user's file must not be imported.
    command = [sys.executable, "-P", "-m", module, *arguments]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    pipe = subprocess.PIPE
    return subprocess.Popen(
        command,
        stdin=pipe,
        stdout=pipe,
        stderr=subprocess.DEVNULL,
        env=environment,
        creationflags=BACKGROUND_FLAGS if gives_way else 0,
    )


def reply(message: object) -> None:
    """Send a message from a child to its parent."""
    pickle.dump(message, sys.stdout.buffer)
    sys.stdout.buffer.flush()
