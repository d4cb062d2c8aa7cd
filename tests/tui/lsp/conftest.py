import itertools
import subprocess
import sys

import pytest

from benchmarks.lsp_client import Client
from tests.support import MAIN


class SilentClient(Client):
    """One that has not sent `initialize`."""

    def __init__(self):
        command = [sys.executable, MAIN, "lsp"]
        self.child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._ids = itertools.count()

    def initialize(self):
        return self.ask("initialize", processId=None, capabilities={})


@pytest.fixture
def client():
    started = SilentClient()
    yield started
    started.child.kill()
    started.child.communicate()
