"""The Python that "Copy as Python" gives for each classifier."""
