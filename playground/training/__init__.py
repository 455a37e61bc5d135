"""From a scene to a fit, its scores, its diagnosis and its presets."""
