"""What every game shares: tokens, dice, secrets, the log, and the GM's hand on the map."""
