"""The knowledge at work on a query: Bayesian networks, spreading activation and rules."""
