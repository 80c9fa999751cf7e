"""The Socket.IO server: connections, rooms, and messages between workers."""
