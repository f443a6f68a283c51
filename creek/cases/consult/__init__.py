"""What to check next, and which grave diagnoses to rule out."""
