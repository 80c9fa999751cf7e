"""The journal's changes, and what reads them back: undo, save points, replays and exports."""
