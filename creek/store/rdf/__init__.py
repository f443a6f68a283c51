"""A knowledge base as RDF, and RDF from anywhere as a knowledge base."""

from creek.store.rdf.reading import read_rdf
from creek.store.rdf.writing import to_rdf, write_rdf

__all__ = ["read_rdf", "to_rdf", "write_rdf"]
