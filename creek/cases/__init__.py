"""The case base, and the cycle that works on it: retrieve, reuse and retain."""
