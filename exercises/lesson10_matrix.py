"""Lesson 10. From purchase log to matrix

Each docstring says what its function must do, and the lesson has the maths. Replace
`raise NotImplementedError` with your code, or repair a `debug_` function. Then run `course check`.
If you are stuck, `course hint NAME` gives one hint at a time. Your functions may call the ones set
before them.
"""

import numpy as np


def number_labels(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Number the distinct labels 0, 1, 2, ... in sorted order.

    Parameters
    ----------
    labels : array of shape (n_entries,)
        All text or all whole numbers, with repeats and in any order. Text is compared as text:
        "007" and "7" are different labels, and "10" sorts before "7".

    Returns
    -------
    names : array of shape (n_distinct,)
        Each label once, sorted.
    numbers : integer array of shape (n_entries,)
        Each entry's position in names, so that names[numbers] equals labels.

    Examples
    --------
    >>> names, numbers = number_labels(np.array(["tea", "milk", "tea", "bread"]))
    >>> names.tolist(), numbers.tolist()
    (['bread', 'milk', 'tea'], [2, 1, 2, 0])
    """
    raise NotImplementedError  # Replace this line with your code.


def accumulate(
    rows: np.ndarray, columns: np.ndarray, amounts: np.ndarray, shape: tuple[int, int]
) -> np.ndarray:
    """Add up (row, column, amount) triples in a matrix.

    Parameters
    ----------
    rows, columns : integer arrays of shape (n_entries,)
        The cell of each entry, counting from 0. A cell may be named many times.
    amounts : array of shape (n_entries,)
        What each entry adds to its cell. It may be a fraction, or negative.
    shape : (m, n)
        The size of the matrix. Some of its rows and columns may have no entries.

    Returns
    -------
    totals : float array of shape (m, n)
        Each cell holds the sum of the amounts of the entries that name it, and 0 if there are
        none. A negative sum stays negative.

    Examples
    --------
    >>> rows, columns = np.array([0, 1, 0]), np.array([1, 0, 1])
    >>> accumulate(rows, columns, np.array([2.0, 5.0, 1.5]), (2, 3)).tolist()
    [[0.0, 3.5, 0.0], [5.0, 0.0, 0.0]]
    """
    raise NotImplementedError  # Replace this line with your code.


def standardise(X: np.ndarray) -> np.ndarray:
    """Give every column a mean of 0 and a standard deviation of 1.

    The variance divides by m, the number of rows.

    A constant column, one whose largest and smallest values are equal, becomes all 0. Test for
    that directly: rounding can leave such a column with a sigma that is tiny but not 0.

    Parameters
    ----------
    X : array of shape (m, n)
        Integers or floats.

    Returns
    -------
    standardised : float array of shape (m, n)

    Examples
    --------
    >>> standardise(np.array([[1, 5, 40], [3, 5, 0]])).round(3).tolist()
    [[-1.0, 0.0, 1.0], [1.0, 0.0, -1.0]]
    """
    raise NotImplementedError  # Replace this line with your code.


def smoothed_shares(counts: np.ndarray, strength: float = 10.0) -> np.ndarray:
    """Turn each member's counts into shares, shrunk towards the whole shop's.

    Every member is given `strength` imaginary purchases, spread over the categories in the same
    proportions as all the purchases in `counts`.

    Parameters
    ----------
    counts : array of shape (m, n)
        Members by categories. Integers or floats, none negative and not all 0.
    strength : float
        The number of imaginary purchases given to every member; greater than 0.

    Returns
    -------
    shares : float array of shape (m, n)
        Every row sums to 1. A member who bought nothing gets the shop's shares.

    Examples
    --------
    >>> smoothed_shares(np.array([[1, 0], [1, 6], [0, 0]]), strength=4).round(3).tolist()
    [[0.4, 0.6], [0.182, 0.818], [0.25, 0.75]]
    """
    raise NotImplementedError  # Replace this line with your code.


def principal_components(X: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Find the mean of the rows of X, and the directions in which they vary most around it.

    A direction and its negative are equally right. Do not rescale the columns of X.

    Parameters
    ----------
    X : ndarray of shape (m, n)
        One example per row, with at least two columns. It need not be centred.
    size : int
        The number of directions to find, from 1 to n, and fewer than m.

    Returns
    -------
    mu : ndarray of shape (n,)
        The mean row.
    W : ndarray of shape (n, size)
        One direction in each column, the one of greatest variance first. Each has length 1,
        and is at right angles to the others.

    Examples
    --------
    >>> X = np.array([[0.0, 1.0], [3.0, 5.0], [6.0, 9.0]])
    >>> mu, W = principal_components(X, 1)
    >>> mu.tolist(), np.abs(W).round(3).tolist()
    ([3.0, 5.0], [[0.6], [0.8]])
    """
    raise NotImplementedError  # Replace this line with your code.
