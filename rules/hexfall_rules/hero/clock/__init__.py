"""Segments and Phases: who acts when."""
