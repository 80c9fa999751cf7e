"""What a character does besides attacking."""
