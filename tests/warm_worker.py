"""Prepares the process from which a test server's workers are forked."""

import gc

import pebble  # noqa: F401

import hexfall.store.jobs  # noqa: F401
from hexfall.scenarios.scenario_reader import bundled_encounters
from hexfall.web import job_worker

job_worker._lower_priority = lambda: None  # or the other tests would starve a rehearsal
bundled_encounters()
gc.freeze()
