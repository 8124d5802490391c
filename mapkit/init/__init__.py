"""`mapkit init`: guess the settings of a repository, and write them. Nothing in it is run."""
