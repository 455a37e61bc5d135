"""The log loss punishes confident mistakes and is convex. Squared error through a sigmoid is not."""
