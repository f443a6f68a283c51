"""The text form: a folder of YAML and CSV that an expert edits by hand and keeps in git."""

from creek.store.text.reader import check_folder, read_folder
from creek.store.text.writer import write_folder
from creek.warehouse.formats.yaml_nodes import load_yaml

__all__ = ["check_folder", "load_yaml", "read_folder", "write_folder"]
