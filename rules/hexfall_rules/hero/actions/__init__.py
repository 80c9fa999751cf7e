"""What a character does other than move and attack."""
