"""λ shrinks every weight but θ₀, in both models."""
