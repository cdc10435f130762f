"""One-vs-one, as in LIBSVM: an SVM for each pair of classes, and a vote among them."""
