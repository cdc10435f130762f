"""What the numbers that every classifier shows mean, by key. They are the tooltips."""

READOUT_HELP = {
    "problem": "Whether there are two classes to tell apart, or more.",
    "classifiers": "How many models were trained. Several classes need one each, against the rest.",
    "no_boundary": "The classes whose classifier gives every point the same score.",
    "points": "How many points the model learns from.",
    "test_points": "How many points are held back, to test the model on.",
    "errors": "How many training points are given the wrong class.",
    "accuracy": "The share of the training points that are given the right class.",
    "test_accuracy": "The share of the test points, unseen in training, that get the right class.",
    "probe_class": "The class that is predicted for the test input.",
    "probe": "The score f(x) at the test input. It is 0 on a classifier's decision boundary.",
    "probability": "The sigmoid of the test input's score: how likely the model finds this class.",
    "sigmoid": "1 / (1 + e⁻ᶠ): the probability of the positive class at this score.",
    "log_loss": "log(1 + e⁻ᶠ): the log-loss of a positive point with this score.",
    "hinge_loss": "max(0, 1 − f): the hinge loss of a positive point with this score.",
    "rule": "The model that the rules of thumb suggest for this many points and features.",
    # Of a model whose score is a polynomial.
    "score": "The score written out in your own units. The decision boundary is where it is 0.",
    "theta": "The weight of each feature, in your own units.",
    "bias": "The intercept: the score where both inputs are 0.",
    "features": "How many features the score is a weighted sum of, with the constant 1.",
    "b": "Half the squared length of the weights. Keeping it small is regularisation.",
}
