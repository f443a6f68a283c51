"""The workbench and the REST API. Pages and routes call the library, and show what it returns."""
