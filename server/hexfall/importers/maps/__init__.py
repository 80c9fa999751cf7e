"""Battle maps: Universal VTT, Foundry scenes and plain pictures."""
