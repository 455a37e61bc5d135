"""From a scene to the picture on the stage."""
