"""Images as an animated GIF."""

import io
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtGui import QImage

from explorer.maths.numerics.arrays import Floats, Indices

if TYPE_CHECKING:  # Pillow is imported only for a GIF, so that the window starts sooner
    from PIL import Image

_HALF_PALETTE = 127
_PALETTE_SAMPLE_STRIDE = 7  # a sample of the pixels shows which colours are common, and sooner


def gif_frame(image: QImage) -> "Image.Image":
    """A 32-bit image, with each pixel changed to the nearest colour in a palette of its own."""
    from PIL import Image

    pixels = np.frombuffer(image.constBits(), np.uint32)
    colours, colour_of_pixel = np.unique(pixels, return_inverse=True)
    # Half the palette goes to the common colours, or the shading would band. Half is spread over
    # all of them, or a thin line would lose its hue.
    common = _half_palette(pixels[::_PALETTE_SAMPLE_STRIDE], Image.Quantize.MEDIANCUT)
    spread = _half_palette(colours, Image.Quantize.MAXCOVERAGE)
    palette = np.concatenate([common, spread])

    rgb = colours.view(np.uint8).reshape(-1, 4)[:, 2::-1]  # Qt's bytes are blue, green, red, alpha
    # ‖colour − entry‖², less the ‖colour‖² that all entries share.
    distances = (palette**2).sum(axis=1) - 2 * (rgb @ palette.T)
    nearest_entries = distances.argmin(axis=1).astype(np.uint8)
    frame = Image.fromarray(nearest_entries[colour_of_pixel].reshape(image.height(), -1))
    frame.putpalette(palette.astype(np.uint8).tobytes())
    return frame


def _half_palette(pixels: Indices, method: "Image.Quantize") -> Floats:
    """(n, 3) red, green and blue that stand for these 32-bit pixels."""
    from PIL import Image

    strip = Image.frombytes("RGB", (len(pixels), 1), pixels.tobytes(), "raw", "BGRX")
    channels = strip.quantize(_HALF_PALETTE, method).getpalette() or []
    return np.array(channels, dtype=float).reshape(-1, 3)


def encode_gif(frames: Sequence["Image.Image"], milliseconds: Sequence[int]) -> bytes:
    """A looping GIF, with a duration for each frame."""
    file = io.BytesIO()
    first, *rest = frames
    first.save(file, "GIF", save_all=True, append_images=rest, duration=list(milliseconds), loop=0)
    return file.getvalue()
