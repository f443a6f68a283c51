"""Diagnose: the share of each diagnosis among recorded failures like the query's."""
