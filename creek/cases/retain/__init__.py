"""Retain: what a new case teaches, and the upkeep of the case base."""
