"""Checks the verdict against the truth, which fresh points reveal: `make audit`."""
