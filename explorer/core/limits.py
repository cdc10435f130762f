"""How much input the app takes. Past these, it refuses and names the limit."""

FILE_BYTES = 50_000_000
POINTS = 200_000
DOCUMENT_POINTS = 1_000_000  # over a scene, its ghosts and its steps; equal sets count once
KERNEL_SVM_POINTS = 20_000
DENSE_KERNEL_POINTS = 3_000
CLASSES = 12
DEGREE = 20
DESCENT_STEPS = 100_000
NAME_LENGTH = 200  # characters in the name of a class, an axis or a lesson
COORDINATE = 1e100
