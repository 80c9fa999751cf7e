"""The engine that every game shares: tokens, dice, secrets, the log and the GM's edits."""
