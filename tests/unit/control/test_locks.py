import subprocess
import sys
import threading
from contextlib import ExitStack

import pytest

from guardian.system.control.locks import Busy, instance_lock, writer_lock
from guardian.system.home import RESOURCES, Home

HOLDER = """
import sys
from guardian.system.control.locks import instance_lock
from guardian.system.home import Home
with instance_lock(Home.at(sys.argv[1])):
    print(flush=True)
    sys.stdin.read()
"""


def test_a_second_instance_is_refused_until_the_first_is_killed(tmp_path):
    home, pipe = Home.at(tmp_path), subprocess.PIPE
    command = [sys.executable, "-c", HOLDER, tmp_path]
    with subprocess.Popen(command, cwd=RESOURCES.parent, stdin=pipe, stdout=pipe) as first:
        assert first.stdout.readline()
        with pytest.raises(Busy, match="already running"), instance_lock(home):
            pass
        first.kill()
    with instance_lock(home), instance_lock(Home.at(tmp_path / "another")):
        pass


def test_a_writer_waits_its_turn_but_not_for_ever(tmp_path):
    home, first = Home.at(tmp_path), ExitStack()
    first.enter_context(writer_lock(home, wait=0))
    with pytest.raises(Busy), writer_lock(home, wait=0.02):
        pass
    threading.Timer(0.02, first.close).start()
    with writer_lock(home, wait=30):
        pass
