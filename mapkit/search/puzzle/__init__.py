"""The fewest moves that win a level with keys, boxes or patrols.

`routes` runs a quick search beside an exact one. Where there are only boxes, those are `pushes`
and `two_way`; otherwise both are `steps`, guided by `estimates`. All work on a `board`.
"""
