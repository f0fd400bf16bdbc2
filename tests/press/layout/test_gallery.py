import runpy

from PIL import Image, ImageChops, ImageFilter


def test_the_gallery_shows_what_its_layouts_draw(pytestconfig):
    docs = pytestconfig.rootpath / "docs"
    script = runpy.run_path(str(docs / "gallery_pictures.py"))
    assert script["page"]() == (docs / "gallery.md").read_text(encoding="utf-8"), "run `make pictures`"
    for name, drawn in script["gallery"]():
        with Image.open(docs / "pictures" / f"gallery-{name}.png") as kept:
            # Blurring forgives another PDFium's anti-aliasing, but not a moved or missing mark.
            blurred = [image.convert("RGB").filter(ImageFilter.BoxBlur(2)) for image in (kept, drawn)]
        assert blurred[0].size == blurred[1].size, name
        assert ImageChops.difference(*blurred).convert("L").getextrema()[1] < 32, name
