"""The map editor's commands, and the tools that the whole table shares."""
