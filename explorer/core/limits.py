"""How much input the app takes. Past these, it refuses and names the limit."""

FILE_BYTES = 50_000_000
POINTS = 200_000
DOCUMENT_POINTS = 1_000_000  # over a scene, its ghosts and its steps; equal sets count once
DOCUMENT_BYTES = 33_000_000  # of its points and tables, which in Base64 still fit in a file
TABLE_BYTES = 16_000_000  # kept of an opened table: 8 for each cell, and each different word
TABLE_COLUMNS = 200
CATEGORIES = 40  # in a column that filters rows
KERNEL_SVM_POINTS = 20_000
DENSE_KERNEL_POINTS = 3_000
CLASSES = 12
DEGREE = 20
DESCENT_STEPS = 100_000
NAME_LENGTH = 200  # characters in the name of a class, an axis or a lesson
PICTURE_SIDES = (200, 8000)  # the fewest and the most pixels
GIF_SIDES = (200, 2000)
COORDINATE = 1e100
