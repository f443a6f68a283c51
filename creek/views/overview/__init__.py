"""The overview's view model, and its renderers."""
