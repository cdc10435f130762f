"""A seeded random user, who acts on the real window and checks it after every action."""

import os

from explorer import ONE_BLAS_THREAD

# As in the worker. More threads round differently, which a long run of Adam magnifies.
os.environ.update(ONE_BLAS_THREAD)
