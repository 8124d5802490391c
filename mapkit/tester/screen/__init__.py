"""See and drive a program's window through X."""
