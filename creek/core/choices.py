"""The fixed choices for the fields of attributes, relation types and settings.

They stand apart from their models so that the command line can list them without loading NumPy.
"""

from typing import Literal

Kind = Literal["symbol", "number", "date", "text", "set", "sequence"]
"""The type of an attribute's values."""

Role = Literal["task", "finding", "events", "diagnosis", "solution", "outcome", "detail"]
"""A detail is kept with its case and can limit a search, but takes no part in matching."""

Holds = Literal["asset", "date", "cost"]
"""What places a case, whatever the attribute's role in matching."""

Blank = Literal["unknown", "n/a"]
"""What an empty cell in a file of records means."""

Family = Literal["taxonomic", "causal", "evidential", "associative", "none"]
"""How explanations may use a relation type."""

Level = Literal["low", "activate", "medium", "high"]
"""How closely the Bayesian network is joined to the semantic net."""

PeriodLength = Literal["day", "week", "month", "quarter", "year"]
"""The step of a trend."""
