"""One view model for each result, and thin renderers for the terminal, HTML and graphs."""
