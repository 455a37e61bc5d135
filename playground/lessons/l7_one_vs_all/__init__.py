"""Four kinds of weather, four classifiers, the arg max that joins them, and softmax beside them."""
