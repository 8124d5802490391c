"""The fewest moves that win a level with keys, boxes or patrols.

`routes` runs a quick search in turns with an exact one. In a level with only boxes, the quick one
is `pushes` and the exact one `two_way`. Otherwise both are `steps`, guided by `estimates`.
On ice and the like, `course_steps` and `course_estimates` take their places.
"""
