"""The repaired functions of the debugging exercises on segments."""

import numpy as np

from course_lib.segment.network import activation_slope, forward_pass, squared_error


def debug_backpropagation(
    X: np.ndarray, layers: list[tuple[np.ndarray, np.ndarray]], kinds: list[str]
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Find the gradient of an autoencoder's loss on X. This code has one fault: repair it.

    The symptom: on a 10-5-10 network it runs, and a step against its gradient lowers the loss.
    But it fails the gradient check.

    It must work for any number of layers, of any sizes. Do not call `backward_pass`.

    Parameters
    ----------
    X : ndarray of shape (m, n)
        The inputs, which are also the targets.
    layers : list of L pairs (W, b)
        W has shape (n_in, n_out) and b has shape (n_out,).
    kinds : list of L str
        Each layer's kind of unit.

    Returns
    -------
    gradients : list of L pairs (dW, db)
        The gradient of `squared_error`, with the shapes and the order of `layers`.

    Examples
    --------
    >>> encoder = (np.array([[1.0], [1.0]]), np.array([-1.0]))
    >>> decoder = (np.array([[2.0, 1.0]]), np.array([-1.0, -1.0]))
    >>> X = np.array([[1.0, 2.0]])
    >>> for dW, db in debug_backpropagation(X, [encoder, decoder], ["relu", "linear"]):
    ...     print(dW.tolist(), db.tolist())
    [[3.0], [6.0]] [3.0]
    [[4.0, -2.0]] [2.0, -1.0]
    """
    A = forward_pass(X, layers, kinds)
    _, G = squared_error(A[-1], X)
    D = G * activation_slope(A[-1], kinds[-1])
    gradients = [(A[-2].T @ D, D.sum(axis=0))]
    for layer in reversed(range(len(layers) - 1)):
        W, _ = layers[layer + 1]
        D = (D @ W.T) * activation_slope(A[layer + 1], kinds[layer])
        gradients.insert(0, (A[layer].T @ D, D.sum(axis=0)))
    return gradients


def debug_kmeans(X: np.ndarray, centroids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Run k-means from the given centroids until they stop moving. Find the fault, and repair it.

    The symptom: from most starts it agrees with `lloyd`, but from some it ends at a higher
    inertia. It never raises an error. Your repair may not call `lloyd`.

    Parameters
    ----------
    X : float array of shape (m, n)
        One row per point.
    centroids : float array of shape (k, n)
        The start. It must not change.

    Returns
    -------
    labels : integer array of shape (m,)
    centroids : float array of shape (k, n)

    Examples
    --------
    The faulty code gets this one right.

    >>> X = np.array([[0.0], [2.0], [7.0], [9.0]])
    >>> labels, centroids = debug_kmeans(X, X[:2])
    >>> labels.tolist(), centroids.round(3).tolist()
    ([0, 0, 1, 1], [[1.0], [8.0]])
    """
    shift = np.inf
    while shift > 1e-9:
        distances = ((X[:, None, :] - centroids) ** 2).sum(axis=2)
        labels = distances.argmin(axis=1)
        moved = centroids.copy()
        for j in np.unique(labels):
            moved[j] = X[labels == j].mean(axis=0)
        shift = np.max(np.abs(moved - centroids))
        centroids = moved
    return labels, centroids
