"""Wrong answers to lesson 15, each named `<exercise>__<the known mistake that it makes>`."""

import numpy as np
from scipy.stats import entropy

from course_lib.segment import activate, forward_pass


def decode__encoder_kinds(codes, layers, kinds):
    for i, (W, b) in enumerate(layers[len(layers) // 2 :]):
        codes = activate(codes @ W + b, kinds[i])
    return codes


def reconstruction_errors__not_squared(X, layers, kinds):
    return np.linalg.norm(X - forward_pass(X, layers, kinds)[-1], axis=1)


def normalised_mutual_information__sum_of_entropies(a, b):
    table = np.zeros((a.max() + 1, b.max() + 1))
    np.add.at(table, (a, b), 1)
    total = entropy(table.sum(axis=0)) + entropy(table.sum(axis=1))
    return 1 - entropy(table.ravel()) / total if total else 1


def random_walk__always_from_the_start(neighbours, steps, rng):
    ends = list(range(len(neighbours)))
    for i in range(len(neighbours)):
        for _ in range(steps):
            ends[i] = rng.choice(neighbours[i])
    return np.array(ends)


def random_walk__one_choice_for_all(neighbours, steps, rng):
    ends = np.arange(len(neighbours))
    for _ in range(steps):
        ends = rng.choice(neighbours[ends], axis=1)
    return ends


def normalised_mutual_information__larger_entropy(a, b):
    def entropy(*groupings):
        shares = np.unique(np.transpose(groupings), axis=0, return_counts=True)[1] / len(a)
        return -shares @ np.log(shares)

    return (entropy(a) + entropy(b) - entropy(a, b)) / (max(entropy(a), entropy(b)) + 1e-12)
