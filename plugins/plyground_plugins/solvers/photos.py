"""Reads a picture as cameras, scanners and editors save it."""

import io
import warnings

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from plyground import BadInput

MOST_PIXELS = 64_000_000
#: Pillow would hand others, such as PostScript, to outside programs.
_FORMATS = "JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "PPM"


def read_photo(content: bytes, widest: int, tallest: int) -> NDArray[np.uint8]:
    """Rows of RGB pixels: upright, on white where it is clear, and shrunk to fit a size."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(content), formats=_FORMATS)
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image.draft("RGB", (2 * max(widest, tallest),) * 2)
            image = _opaque(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError:
        raise BadInput(f"the limit is {MOST_PIXELS // 10**6} megapixels") from None
    except UnidentifiedImageError:
        raise BadInput("this is not a picture in JPEG, PNG, WebP, GIF, BMP or TIFF") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise BadInput(f"the picture is damaged: {error}") from None
    image.thumbnail((widest, tallest), Image.Resampling.LANCZOS)
    return np.array(image)


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits of grey, which converting would clip
        image = Image.fromarray((np.asarray(image) // 257).clip(0, 255).astype(np.uint8))
    if not image.has_transparency_data:
        return image.convert("RGB")
    paper = Image.new("RGBA", image.size, "white")
    return Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB")
