"""Whole jobs, where the services meet. The API and every front end are built on these."""
