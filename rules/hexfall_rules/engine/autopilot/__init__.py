"""The computer's play: it plans a turn, answers prompts, and plays whole fights."""
