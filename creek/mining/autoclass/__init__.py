"""AutoClass: the classes in a table, as a Bayesian mixture."""
