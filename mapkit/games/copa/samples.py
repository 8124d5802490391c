"""Copa's examples for `mapkit rules`."""

from mapkit.core.rule import Sample, Samples

_MAZE = """\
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
_GOOD = Sample(_MAZE)
_SOLID = "#" * 15 + "\n"

SAMPLES = Samples(
    _GOOD,
    {
        "empty-file": Sample(""),
        "not-rectangular": _GOOD.changed("#             #", "#              #"),
        "unknown-tile": _GOOD.changed("#P    #       #", "#P    #   Z   #"),
        "wrong-size": Sample(_MAZE + _SOLID),
        "open-border": _GOOD.changed("#R  #F", " R  #F"),
        "missing-piece": _GOOD.changed("F", " "),
        "extra-piece": _GOOD.changed("#P    #       #", "#P    #   P   #"),
        "spawn-distance": _GOOD.changed("G", " ").changed("#P    #       #", "#P    #      G#"),
        "unreachable": _GOOD.changed("#J ", "#J#").changed("# ##### # ### #", "####### # ### #"),
        "rival-stuck": _GOOD.changed("   G#", "  #G#").changed(
            "# ##### # ### #", "# ##### # #####"
        ),
        "no-placement": Sample(_SOLID * 7 + "####       ####\n" + _SOLID * 7),
        "cut-off-piece": _GOOD.changed("#I  #", "#I# #"),
        "unwinnable": _GOOD.changed("#J  P ", "#J  E ").changed("#     E #", "#     P #"),
    },
)
