"""The verbs of the Python API, one module each. The command line only parses, calls these and prints."""
