"""The rules of skills, talents and disadvantages in a fight."""
