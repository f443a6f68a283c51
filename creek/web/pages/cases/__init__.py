"""Cases: the grid, one case, adding from a file, and upkeep."""

from creek.web.pages.cases import adding, case, grid, upkeep

__all__ = ["adding", "case", "grid", "upkeep"]
