"""Safe file-system writes. These modules handle only bytes and paths."""
