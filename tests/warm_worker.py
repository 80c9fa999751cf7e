"""Imported into a test server's workers, so that a rehearsal is not starved by the other tests."""

from hexfall.web import job_worker

job_worker._lower_priority = lambda: None
