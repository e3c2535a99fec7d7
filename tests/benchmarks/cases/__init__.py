"""The cases of everything.py, with a file for each interface."""
