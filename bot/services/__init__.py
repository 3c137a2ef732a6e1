"""What members can do. One action is one transaction, and returns plain data."""
