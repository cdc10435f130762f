"""What keeps awkward inputs accurate and large ones quick. The models call it by name.

None of it changes what a model means. Each module solves one problem:

| Problem                                                        | Module              |
|----------------------------------------------------------------|---------------------|
| Powers of years or timestamps are nearly parallel              | `newton_basis`      |
| So are polynomials in two inputs, on points near a line        | `shear`             |
| A million rows are slow to solve with again and again          | `reduction`, `qr`   |
| Is a low rank real, or only rounding?                          | `resolution`        |
| Ridge and "shortest" concern raw weights, not that basis       | `parameters`        |
| Linking the two can cancel every digit                         | `weight_table`      |
| A Hessian has only half the digits of its design               | `quadratic`         |
| 10,000 descent steps are slow in a Python loop                 | `fast_steps`        |
| A full Newton step can overshoot                               | `logistic_newton`   |
| The logistic loss can sink through hundreds of powers of ten   | `logistic_problem`  |
| Without ridge, logistic regression may have no optimum         | `separability`      |
| A kernel matrix is large but has low rank                      | `cholesky`          |
| Summing many Gaussians at many places is slow                  | `lattice`           |
| A solver needs such sums at the same points again and again    | `lattice_product`   |
| A newer edit must not wait for seconds of work                 | `interruption`      |
| Squared distances cancel far from the origin                   | `gaussian`          |
| Fresh memory for each temporary array is slow                  | `allocator`         |
"""

from explorer.maths.numerics.allocator import reuse_freed_memory

reuse_freed_memory()
