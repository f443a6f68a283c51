"""Knowledge from a text folder or another program, merged in as one change."""
