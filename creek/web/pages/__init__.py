"""One module or package for each page, with its stylesheet beside it."""
