"""/audit and /checkdie."""
