"""Benchmarks of cyclelock itself."""
