"""What each seat may see and know: fog of war, secret sheets and hidden events."""
