"""Right answers to lesson 12's exercises, written in other ways."""

import math

import numpy as np
from scipy.cluster.vq import vq
from scipy.spatial.distance import cdist
from sklearn.metrics import pairwise_distances_argmin

from course_lib.segment import assign_clusters, update_centroids

STILL_RIGHT = {
    "assign_clusters": {
        "distances[:, j] = ((X - centroid) ** 2).mean(axis=1)": (
            "Dividing every distance by n leaves the same centroid nearest."
        )
    },
    "lloyd": {
        "def lloyd(X: np.ndarray, centroids: np.ndarray, max_rounds: int=301) "
        "-> tuple[np.ndarray, np.ndarray]:": "The stub gives the default, and runs settle sooner."
    },
    "debug_kmeans": {
        "distances = ((X[:, None, :] - centroids) ** 2).mean(axis=2)": (
            "Dividing every distance by n leaves the same centroid nearest."
        ),
        "while shift >= 1e-09:": "A settled run has a shift of exactly 0.",
    },
    "kmeans_plus_plus": {
        "D2 = np.minimum(D2, ((X - centroids[j - 1]) ** 2).mean(axis=1))": (
            "Dividing every D2 by n leaves the chances as they were."
        )
    },
}


def inertia__loop(X, labels, centroids):
    return sum(math.dist(x, centroids[label]) ** 2 for x, label in zip(X, labels, strict=True))


def inertia__by_cluster(X, labels, centroids):
    return sum(((X[labels == j] - mu) ** 2).sum() for j, mu in enumerate(centroids))


def inertia__norm(X, labels, centroids):
    return np.linalg.norm(X - centroids[labels]) ** 2


def assign_clusters__loops_into_a_float_column(X, centroids):
    labels = np.zeros((len(X), 1))
    for i, x in enumerate(X):
        best = math.inf
        for j, mu in enumerate(centroids):
            if math.dist(x, mu) < best:
                best, labels[i] = math.dist(x, mu), j
    return labels


def assign_clusters__unsquared(X, centroids):
    return np.linalg.norm(X[:, None] - centroids, axis=2).argmin(axis=1).tolist()


def assign_clusters__expanded_square(X, centroids):
    return ((centroids**2).sum(axis=1) - 2 * X @ centroids.T).argmin(axis=1)


def assign_clusters__scipy(X, centroids):
    return vq(X.astype(float), centroids.astype(float))[0]


def assign_clusters__scikit_learn(X, centroids):
    return pairwise_distances_argmin(X, centroids)


def update_centroids__list(X, labels, centroids):
    return [X[labels == j].mean(axis=0) if j in labels else mu for j, mu in enumerate(centroids)]


def update_centroids__repaired_after_a_warning(X, labels, centroids):
    membership = np.eye(len(centroids))[labels]
    means = membership.T @ X / membership.sum(axis=0)[:, None]
    return np.where(np.isnan(means), centroids, means)


def lloyd__until_the_centroids_rest(X, centroids, max_rounds=300):
    for _ in range(max_rounds):
        old, centroids = centroids, update_centroids(X, assign_clusters(X, centroids), centroids)
        if np.allclose(old, centroids):
            break
    return assign_clusters(X, centroids), centroids


def lloyd__while_loop(X, centroids, max_rounds=300):
    previous, labels, rounds = None, assign_clusters(X, centroids), 0
    while rounds < max_rounds and list(labels) != previous:
        previous, centroids = list(labels), update_centroids(X, labels, centroids)
        labels, rounds = assign_clusters(X, centroids), rounds + 1
        print("round", rounds)
    return [labels.tolist(), centroids.tolist()]


def kmeans_plus_plus__cumulative_sum(X, k, rng):
    centroids = [X[int(rng.random() * len(X))]]
    while len(centroids) < k:
        D2 = np.array([min(math.dist(x, mu) ** 2 for mu in centroids) for x in X])
        edges = np.cumsum(D2 if D2.sum() > 0 else np.ones(len(X)))
        centroids.append(X[np.searchsorted(edges, rng.random() * edges[-1], side="right")])
    return centroids


def kmeans_plus_plus__scipy_distances(X, k, rng):
    centroids = rng.choice(X, 1)
    for _ in range(k - 1):
        D2 = cdist(X, centroids, "sqeuclidean").min(axis=1)
        centroids = np.vstack([centroids, rng.choice(X, p=D2 / D2.sum() if D2.any() else None)])
    return centroids


def kmeans_plus_plus__rejection(X, k, rng):
    chosen = [rng.permutation(len(X))[0]]
    while len(chosen) < k:
        D2, i = cdist(X, X[chosen], "sqeuclidean").min(axis=1), rng.integers(len(X))
        if not D2.any() or rng.random() * D2.max() < D2[i]:
            chosen.append(i)
    return X[chosen]


def segment_profiles__loops(counts, labels, k, strength=50.0):
    shop = counts.sum(axis=0) / counts.sum()
    shares, lift = [], []
    for j in range(k):
        N = counts[labels == j].sum(axis=0)
        shares.append((N + strength * shop) / (N.sum() + strength))
        lift.append([s / p if p else 1 for s, p in zip(shares[-1], shop, strict=True)])
    return shares, lift


def segment_profiles__repaired_after_a_warning(counts, labels, k, strength=50.0):
    shop = counts.sum(axis=0) / counts.sum()
    N = np.tile(strength * shop, (k, 1))
    np.add.at(N, labels, counts)
    shares = N / N.sum(axis=1)[:, None]
    return shares, np.nan_to_num(shares / shop, nan=1.0)


def debug_kmeans__until_nothing_moves(X, centroids):
    while True:
        labels = assign_clusters(X, centroids)
        previous, centroids = centroids, update_centroids(X, labels, centroids)
        if np.linalg.norm(centroids - previous) < 1e-9:
            return labels, centroids
