"""Copa's examples for `mapkit rules`."""

from mapkit.core.rule import Sample, Samples

_GOOD = """\
###############
#J  P   #    G#
# ##### # ### #
# #I  #   # A #
# ### ### ### #
#   #   #P    #
### ### # #####
#R  #F    #  B#
# ####### # # #
#     E # C # #
##### # ##### #
#P    #       #
# ########### #
#             #
###############
"""


def _changed(*changes: tuple[str, str]) -> Sample:
    text = _GOOD
    for old, new in changes:
        text = text.replace(old, new, 1)
    return Sample(text)


_SOLID = "#" * 15 + "\n"

SAMPLES = Samples(
    Sample(_GOOD),
    {
        "empty-file": Sample(""),
        "not-rectangular": _changed(("#             #", "#              #")),
        "unknown-tile": _changed(("#P    #       #", "#P    #   Z   #")),
        "wrong-size": Sample(_GOOD + _SOLID),
        "open-border": _changed(("#R  #F", " R  #F")),
        "missing-piece": _changed(("F", " ")),
        "extra-piece": _changed(("#P    #       #", "#P    #   P   #")),
        "spawn-distance": _changed(("G", " "), ("#P    #       #", "#P    #      G#")),
        "unreachable": _changed(("#J ", "#J#"), ("# ##### # ### #", "####### # ### #")),
        "rival-stuck": _changed(("   G#", "  #G#"), ("# ##### # ### #", "# ##### # #####")),
        "no-placement": Sample(_SOLID * 7 + "####       ####\n" + _SOLID * 7),
        "cut-off-piece": _changed(("#I  #", "#I# #")),
        "unwinnable": _changed(("#J  P ", "#J  E "), ("#     E #", "#     P #")),
    },
)
