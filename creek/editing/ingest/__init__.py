"""New records into the case base: retain and sync."""
