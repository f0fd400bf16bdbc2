import io
import random
import sys

import numpy as np
import pytest
from PIL import Image

from cardwright.press.exports.encoding import encode


@pytest.mark.parametrize("isal", [True, False])
@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
@pytest.mark.parametrize("size", [(1, 1), (37, 129), (50, 300)])
def test_a_png_reads_back_exactly(monkeypatch, isal, mode, size):
    if not isal:
        monkeypatch.setitem(sys.modules, "isal", None)
    image = Image.frombytes(mode, size, random.Random(1).randbytes(size[0] * size[1] * len(mode)))
    content = encode(np.asarray(image), "png", 300)
    Image.open(io.BytesIO(content)).verify()
    read = Image.open(io.BytesIO(content))
    assert (read.mode, read.size, read.tobytes()) == (mode, size, image.tobytes())
    assert read.info["dpi"] == pytest.approx((300, 300), abs=0.01)
