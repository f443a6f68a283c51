"""Looking at a knowledge base: its overview, its frames, its faults, and why things are alike."""
