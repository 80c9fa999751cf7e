"""Hero Designer files. They store what was bought and no totals, so the rules are run here."""
