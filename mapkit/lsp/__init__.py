"""The language server: the checker, the fixer and the pictures, inside a code editor."""
