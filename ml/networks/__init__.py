"""One torch module per paper."""
