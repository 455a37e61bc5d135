"""Questions to a whole class, answered on phones and shown on the projector."""
