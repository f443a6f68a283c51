"""A knowledge base as RDF, and RDF from anywhere as a knowledge base."""

from creek.interchange.rdf.reading import read_rdf
from creek.interchange.rdf.writing import to_rdf, write_rdf

__all__ = ["read_rdf", "to_rdf", "write_rdf"]
