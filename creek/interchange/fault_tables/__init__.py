"""Troubleshooting tables and FMEA sheets: `layout` finds them, and `reading` makes their net."""
