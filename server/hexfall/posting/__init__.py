"""Posts to a chat service when a table waits for somebody who is away."""
