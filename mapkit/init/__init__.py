"""`mapkit init`: what a repository holds, and the files that say so. Nothing in it is run."""
