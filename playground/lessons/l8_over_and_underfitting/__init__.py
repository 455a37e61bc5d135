"""Too few terms miss the pattern, too many chase the noise, and there are three cures."""
