"""Principal component analysis."""

import numpy as np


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
    mu = X.mean(axis=0)
    centred = X - mu
    _, directions = np.linalg.eigh(centred.T @ centred / len(X))
    return mu, directions[:, ::-1][:, :size]
