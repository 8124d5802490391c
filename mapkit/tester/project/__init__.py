"""Check a student's repository as an evaluator would: its Makefile, its style and its files."""
