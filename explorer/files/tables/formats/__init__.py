"""A reader for each kind of file. Each gives a `Source` of rows, or a `Book` of several."""
