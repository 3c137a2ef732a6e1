"""Long measurements, each run as `uv run python -m benchmarks.NAME`. See docs/benchmarks.md."""
