"""Inductive logic programming: clauses from several tables, from plain facts or from a net."""
