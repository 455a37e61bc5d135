"""Descent races conjugate gradient, BFGS and L-BFGS from one start."""
