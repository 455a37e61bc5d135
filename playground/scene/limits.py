"""Every limit on what a user can bring in. Gestures, files and links all meet the same ones."""

MAX_POINTS = 50_000
MAX_CLASSES = 8
MAX_DEGREE = 12
MIN_LAMBDA, MAX_LAMBDA = 1e-8, 1e4
LAM_DECADES = [0.0, *(float(f"1e{power}") for power in range(-8, 5))]  # 0, and each power of ten between.
LAM_STOPS = [0.0, *(float(f"{step}e{power}") for power in range(-8, 4) for step in (1, 2, 5)), 1e4]
MIN_ALPHA, MAX_ALPHA = 1e-12, 1e12
MAX_ITERATIONS = 1_000_000
MAX_MAGNITUDE = 1e15
MAX_GENERATED_POINTS = 5_000
MAX_NOISE = 0.6
MAX_SEED = 999_999

# Of an imported table, in the tab.
MAX_KEPT_COLUMNS, MAX_KEPT_CELLS = 60, 500_000

MAX_NAME = 80
MAX_QUESTION = 1_000
MAX_ANSWER = 2_000
MAX_PARTS = 8
MAX_PANELS = 4
MAX_STROKES, MAX_STROKE = 6, 80  # In a sketch, and points in each.
MAX_SUBMISSIONS = 2_000

MAX_FILE_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_SCENE_BYTES = 12_000_000
MAX_LINK_CHARACTERS = 32_000
# In the JSON of a scene, with its panels' and its parts' points, and of another on its way in.
MAX_VALUES = 2 * 3 * 4 * MAX_POINTS + 50_000
MAX_LISTS_AND_FIELDS = 60_000

# Held out while a fit that has no test points is tried on new ones. The Data menu's steps never give this.
TRIAL_SHARE = 1 / 3
