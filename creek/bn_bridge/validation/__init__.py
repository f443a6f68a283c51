"""The expert's net against the cases: a verdict on each arc and each causal fragment."""

LEVEL = 0.05
"""The default significance level."""
