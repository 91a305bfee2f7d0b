"""What the benchmarks share: cases, the binary, scoring and tables."""
