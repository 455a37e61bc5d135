"""Why descent works: the errors h − y make the gradient, and each step goes the other way."""
