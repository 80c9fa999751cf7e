"""What using a power takes: END, charges, time, rolls and a framework's points."""
