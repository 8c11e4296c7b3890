class ModelError(Exception):
    """A fault in a model folder or a data file, with a message fit to show."""
