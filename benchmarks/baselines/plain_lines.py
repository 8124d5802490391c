"""Read a map a line at a time: trim each, and check its length and its tiles."""

import sys

rows, untidy, wrong = [], [], []
with open(sys.argv[1], encoding="utf-8") as lines:
    for number, line in enumerate(lines, 1):
        row = line.strip()
        rows.append(row)
        if row != line.rstrip("\n"):
            untidy.append(number)
        if len(row) != len(rows[0]) or row.strip("01CEP"):
            wrong.append(number)
assert untidy
assert not wrong
