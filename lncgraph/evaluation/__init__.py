"""Splits, metrics and plots that measure a method without leaks."""
