"""Worker processes are stopped when they overrun or are abandoned, and their deaths are told."""

import os
import sys
import time

import psutil
import pytest

from hexfall.web import subprocess_jobs
from hexfall_rules.engine.events import Refusal
from tests.server.client import eventually

JOBS = """
import os, time

def stalls():
    yield os.getpid()
    time.sleep(60)
"""


@pytest.fixture
def jobs(tmp_path, monkeypatch):
    (tmp_path / "staged_jobs.py").write_text(JOBS, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    yield __import__("staged_jobs")
    del sys.modules["staged_jobs"]


def test_closing_the_steps_ends_the_process(jobs):
    steps = subprocess_jobs.stream_from_process(jobs.stalls)
    pid = next(steps)
    assert pid != os.getpid()
    steps.close()
    eventually(lambda: not psutil.pid_exists(pid))


def test_a_job_that_overruns_is_refused(monkeypatch):
    monkeypatch.setattr(subprocess_jobs, "MAX_SECONDS", 0.2)
    with pytest.raises(Refusal, match="could not be read within"):
        subprocess_jobs.run_in_process(time.sleep, 60)


def test_a_worker_that_dies_before_it_has_read_its_job_is_refused(monkeypatch):
    monkeypatch.setattr(subprocess_jobs, "MAX_SECONDS", 0)
    with pytest.raises(Refusal):
        subprocess_jobs.run_in_process(len, bytes(10**7))


def test_deaths_and_faults_are_refused_and_give_up_their_turns(caplog):
    with pytest.raises(Refusal, match="too little memory"):
        subprocess_jobs.run_in_process(os._exit, 1)
    with pytest.raises(Refusal, match="has a fault"):
        subprocess_jobs.run_in_process(divmod, 1, 0)
    assert "ZeroDivisionError" in caplog.text
    assert subprocess_jobs.run_in_process(divmod, 7, 2) == (3, 1)


def test_a_worker_is_not_a_fork_of_the_server():
    assert "eventlet" in sys.modules
    assert not subprocess_jobs.run_in_process(eval, "'eventlet' in __import__('sys').modules")


def test_a_worker_imports_nothing_from_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    assert subprocess_jobs.run_in_process(abs, -1) == 1
