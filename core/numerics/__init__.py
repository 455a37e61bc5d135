"""What only speed or rounding needs. None of it is in the course, so a first reading can skip it."""
