"""Reads a picture as cameras, scanners and editors save it."""

import io
import logging
import warnings

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from plyground import BadInput

MOST_PIXELS = 64_000_000
#: Pillow would hand others, such as PostScript, to outside programs.
_FORMATS = "JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "PPM"
#: How files begin that are pictures, though they cannot be read.
_TIFFS, _HEIF = (b"II*\0", b"MM\0*"), (b"ftyphei", b"ftypmif", b"ftypavi")

# Or it would print its own word on a damaged file, beside our error.
logging.getLogger("PIL").addHandler(logging.NullHandler())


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
        if content.startswith(_TIFFS) or content[4:11] in _HEIF:
            kind = "this kind of TIFF" if content.startswith(_TIFFS) else "HEIC or AVIF"
            raise BadInput(f"{kind} cannot be read; save the picture as JPEG or PNG") from None
        raise BadInput("this is not a picture in JPEG, PNG, WebP, GIF, BMP or TIFF") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise BadInput(f"the picture is damaged: {error}") from None
    image.thumbnail((widest, tallest), Image.Resampling.LANCZOS)
    return np.array(image)


def _eight_bits(image: Image.Image) -> Image.Image:
    """Deep grey, which converting would clip. Only a mode of 16 bits tells what is white."""
    grey = np.nan_to_num(np.asarray(image, np.float32), posinf=0, neginf=0)
    whites = (65535,) if image.mode.startswith("I;16") else (1, 255, 4095, 65535)
    brightest = float(grey.max())
    white = next((each for each in whites if brightest <= 1.01 * each), brightest)
    return Image.fromarray((grey * (255 / white)).round().clip(0, 255).astype(np.uint8))


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        image = _eight_bits(image)
    if not image.has_transparency_data:
        return image.convert("RGB")
    paper = Image.new("RGBA", image.size, "white")
    return Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB")
