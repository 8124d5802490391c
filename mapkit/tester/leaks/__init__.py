"""Run a program under valgrind, and decide which of its complaints are the program's fault."""
