"""An attack, from taking aim to the end of its knock-back."""
