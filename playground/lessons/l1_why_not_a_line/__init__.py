"""A least-squares line is tilted by far-away points that it already gets right. A sigmoid is not."""
