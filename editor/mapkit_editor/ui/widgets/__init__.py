"""General-purpose widgets, which know nothing about maps."""
