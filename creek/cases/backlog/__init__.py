"""The cases that lack a diagnosis: what to suggest for each, and which to confirm first."""
