import os
import subprocess
import sys

from tests.support import IMPORTABLE

EXIT_WHILE_PREPARING = """
import time
from core.prediction.engine import Engine
from core.workspace import Workspace
from models.model import Model

Engine.prepare = lambda _: time.sleep(0.3) or print("prepared")
Workspace(Model()).prepare()
"""


def test_an_exit_waits_for_the_indexes_since_stopping_them_can_abort_the_process():
    command = [sys.executable, "-c", EXIT_WHILE_PREPARING]
    done = subprocess.run(command, env=os.environ | IMPORTABLE, capture_output=True, check=True)
    assert done.stdout.strip() == b"prepared"
