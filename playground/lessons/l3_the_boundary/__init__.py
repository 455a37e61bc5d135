"""The decision boundary is where z = 0. The reader sets θ by hand, against a short run of descent."""
