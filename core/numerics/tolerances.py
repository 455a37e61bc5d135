"""Every tolerance, and why it has its size. A float holds about 16 digits."""

# When a run has arrived. Each is the share of J that one more Newton step promises to save.
NEWTON_ARRIVED = 1e-8  # Newton squares its error, so after such a step only rounding is left.
REFIT_ARRIVED = 1e-6  # Enough to hold a validation loss within 1% of an ordinary fit's.
SEARCH_ARRIVED = 1e-3  # The verdict only ranks its rivals, by a bounded score that this holds within 1%.
DESCENT_ARRIVED = 1e-12  # A gradient method stops early only when nothing at all is left to gain.
DESCENT_NEAR = 1e-8  # Rounding can halt a method just short of that, so its last θ gets this looser test.
NEWTON_NEAR = 1e-6  # Likewise for Newton's last θ, where a near-singular Hessian blurs the promise.
RUNAWAY_ARRIVED = 1e-13  # Points that can be split off promise little, long before their h is settled.

SMALL_SLOPE = 1e-5  # A scaled gradient this small is worth the price of a Newton step to check it.
LEVEL = 1e-7  # With no Hessian to check, a gradient this small counts as 0, as in SciPy's own methods.

# What rounding hides.
ROUNDING_IN_J = 1e-14  # The share of J by which a sum over the points may be off.
LOGISTIC_FLOOR = 1e-15  # Nearer to 1 than this, h is 1, so no smaller change in J can show.
LINEAR_FLOOR = 1e-22  # The same for squared errors, as a share of the mean y²: errors of 10⁻¹¹ of y.
TINY = 1e-300  # Stands in for 0 in a divisor.

# Solving for a Newton step.
WELL_CONDITIONED = 1e-11  # A penalty this large beside the Hessian's diagonal keeps it safely invertible.
SMALLEST_PIVOT = 1e-10  # A smaller share of the diagonal would leave Cholesky's answer under six digits.
SMALLEST_SLOPE = 1e-12  # Least squares divides each error by √(dh/dz), which must not vanish beside it.
SINGULAR = 1e-14  # Least squares ignores directions this much weaker than the strongest.
LIFTS = 1e-14, 1e-11, 1e-8, 1.0  # Shares of the diagonal to add to a softmax Hessian that Cholesky fails on.
L1_RIDGE = 1e-13  # Added to the diagonal, because equal columns would make the Hessian singular.
L1_SLACK = 1e-9  # A weight at 0 is freed only if its slope beats the penalty by more than rounding.

# With no minimum.
SEPARATED_COST = 1e-3  # A run goes on until J is this low, so that the test loss is seen to rise.
RUNAWAY_Z = (
    0.5  # A step that gains nothing, yet moves a z this far, is chasing a point that can be split off.
)
RUNAWAY_SHARE = 1e-3  # A huge z may also move by this share of itself through rounding alone.

# Blowing up.
DIVERGED_GROWTH = 1e9  # J has diverged once it is this many times its first value.
LARGEST_COST = 1e100  # Larger ones are not recorded, because charts and scores square them.

# Fast-forward.
CURVE_ERROR = 1e-6  # The solver's error in a stride. A whole run then stays within 1% of the literal one.
CURVE_ARRIVED = 1e-15  # Further iterations are free there, so θ goes on to be right to about seven digits.
FADED_ZIGZAG = 1e-6  # The curve has no zig-zag, so literal steps go on until one has shrunk to this share.
LASTING_ZIGZAG = 0.995  # If each step keeps more of a zig-zag than this, that would take thousands of steps.

# A model with no boundary. Each is a share of the largest y.
SMALL_SPREAD = 1e-4  # A z that varies by more than this is plainly not flat.
NO_SPREAD = 1e-14  # One that varies by less is only rounding.
NO_SIGNAL = 1e-12  # A term that follows y less than this does so only through rounding.
