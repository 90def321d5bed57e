"""The hints that several exercises give."""

NO_MASK = (
    "The unrated cells are being counted as if they held ratings. Use R to wipe out their errors."
)
ONLY_PREDICTIONS_MASKED = (
    "You mask the predictions but not the ratings, so whatever Y holds in a gap becomes an error. "
    "Subtract first, then mask the difference."
)
ONLY_RATINGS_MASKED = (
    "You mask the ratings but not the predictions, so each gap counts as a rating of 0. "
    "Subtract first, then mask the difference."
)
MASK_FROM_RATINGS = (
    "You work out what was rated from the values in Y. A real rating may be 0 or negative, and a "
    "gap may hold anything: only R says what was rated."
)
POSITIVE_RATINGS_ONLY = (
    "Your answer is right only while every rating is above 0. A real rating may be 0 or negative: "
    "use it as it is, and let only R say what was rated."
)
WRONG_PRODUCT = (
    "The predictions need a row per item and a column per user, each the dot product of a row of "
    "X with a row of Theta. Check the order of your product, and which matrix is transposed."
)
GAPS_LEAK = (
    "Your answer is right only while the unrated cells hold 0. They may hold anything, so let R "
    "decide which cells take part."
)
INTEGER_MASK = (
    "Your answer is right for a mask of True and False, but not for one of 1s and 0s. NumPy takes "
    "integers in an index as row numbers, and ~ turns 1 and 0 into other numbers that are not "
    "zero, so make the mask boolean first, with `== 1` or `== 0`."
)
DEPENDS_ON_TYPES = (
    "Your answer depends on whether the arrays hold integers, floats or booleans, which behave "
    "differently in an index and in arithmetic. Compare each array with 1 first, and count from "
    "those two masks."
)
TIED_SCORES = (
    "Your answer is right until some scores are equal. No threshold can come between those rows, "
    "so they are flagged together and make a single point of the curve."
)
HIGHEST_FIRST = (
    "You flag the highest scores first, as scikit-learn's metrics do. Our scores are like "
    "densities: the lowest is the most anomalous."
)
SQUARE_FIRST = (
    "You add up a row's differences and then square, so a positive one can cancel a negative "
    "one. Square each difference first."
)
TWO_COLUMNS = "Only the first two columns are being used. A row may have any number of features."
RNG_IGNORED = (
    "Some of your randomness does not come from `rng`. The functions of `np.random` and "
    "`random`, and any generator that you make yourself, ignore its seed."
)
FLOAT_COUNTS = (
    "Your answer is right for integers, but not for whole numbers stored as floats. NumPy will "
    "not count with those, so convert them to integers first."
)
