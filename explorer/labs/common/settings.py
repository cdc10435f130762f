"""Settings and offers that labs of both families use."""

from explorer.core.report import Offer
from explorer.core.settings import Number, Toggle

SCALE = Toggle(
    "Scale the inputs",
    False,
    "Fit in standard units: each input less its mean, over its spread on the training points.",
    changes_axes=True,
)
SEED = Number(
    "Seed",
    0,
    "The same seed gives the same random draws.",
    low=0,
    high=2**32 - 1,
    slider=(0, 20),
    whole=True,
)

EXAMPLE_OFFER = Offer("Load an example")
SCALING_OFFER = Offer(SCALE.label, {"scale": True})
