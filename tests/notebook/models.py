"""Models as a student might write them."""

import os
import sys
from pathlib import Path

import numpy as np


class Neighbours:
    def __init__(self, k=1):
        self.k = k

    def fit(self, X, y):
        self.X = X
        self.y = y

    def predict(self, X):
        nearest = np.argsort(((X[:, None] - self.X) ** 2).sum(axis=2), axis=1)[:, : self.k]
        labels, votes = np.unique(self.y), self.y[nearest]
        return labels[(votes[:, :, None] == labels).sum(axis=1).argmax(axis=1)]


class Chatty(Neighbours):
    def fit(self, X, y):
        print("fitting", len(X))
        os.write(1, b"\x00" * 100)
        assert not sys.stdin.read()
        super().fit(X.copy(), y.copy())
        X[:] = 0


class Broken(Neighbours):
    def fit(self, X, y):
        self.slope = len(X) / (self.k - 1)
        super().fit(X, y)


class Quitting(Neighbours):
    def predict(self, X):
        sys.exit("giving up")


class Crashing(Neighbours):
    def fit(self, X, y):
        os._exit(3)


class Endless(Neighbours):
    def __init__(self, k=1, pid_file=None):
        self.k = k
        self.pid_file = pid_file

    def fit(self, X, y):
        if self.pid_file:
            Path(self.pid_file).write_text(str(os.getpid()))
        while self.k == 1:
            print("still going")
        super().fit(X, y)


class Answering:
    def __init__(self, answer):
        self.answer = answer

    def fit(self, X, y):
        pass

    def predict(self, X):
        return self.answer(X)
