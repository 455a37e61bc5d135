"""What `Playground` is made of: its data, the kernel's answers, and the frame in the cell."""
