"""The whole method as one DSPy module."""
