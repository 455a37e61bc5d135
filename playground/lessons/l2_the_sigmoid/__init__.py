"""The sigmoid turns a score into a probability: a curve over one feature, a surface over two."""
