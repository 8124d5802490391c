"""Everything that touches Tk."""
