"""The names of built-in words that several jobs treat alike. Seeded draws rest on their order."""

DIRECTIONS = ("left", "right", "above", "below")
HALVES = {"top": "at_top", "bottom": "at_bottom", "left": "on_left", "right": "on_right"}
COMPARISONS = ("bigger", "smaller", "darker", "lighter")
# Height over width.
STATED_ASPECTS = {
    "twice_as_wide_as_tall": 1 / 2,
    "three_times_as_wide_as_tall": 1 / 3,
    "twice_as_tall_as_wide": 2.0,
    "three_times_as_tall_as_wide": 3.0,
}
PROPORTIONS = frozenset(
    {"tall", "wide", "taller_than_wide", "wider_than_tall", "thin", *STATED_ASPECTS}
)
POSES = (PROPORTIONS - {"thin"}).union(
    ("tilted", "upright", "diagonal", "horizontal", "vertical", "upside_down"),
    ("points_up", "points_down", "points_left", "points_right"),
)
CONTACTS = ("behind", "in_front", "inside", "containing", "covering", "overlapping", "touching")

CONTAINERS = ("box", "tower")
BOX_NOUNS = (*CONTAINERS, "block")  # semantics/boxes.lp defines them
TOWER_WORDS = frozenset({"tower", "block", "stacked_on"})
BETWEEN_BOXES = ("fuller", "emptier", "as_full")
WALLS = ("wall", "corner_wall", *(f"{side}_wall" for side in HALVES))
BOXES_ONLY = (*CONTAINERS, *BETWEEN_BOXES)
OF_BOXES = frozenset({*BOXES_ONLY, *TOWER_WORDS, *WALLS})  # odd in a world without any

# The constructs that datasets test arrangements by.
ARRANGEMENTS: tuple[str, ...] = (
    "arrangement",
    "form_line",
    "form_row",
    "form_column",
    "form_diagonal",
)
ARRANGEMENTS += ("form_grid", "form_ring", "form_cluster", "form_stack", "form_evenly_spaced")
