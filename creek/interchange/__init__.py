"""Other programs' forms of knowledge: RDF, SPARQL, myCBR projects and taxonomies."""
