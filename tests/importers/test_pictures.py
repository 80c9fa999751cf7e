"""Portraits and map pictures keep their tones in every mode, whatever metadata they carry."""

import io

import pytest
from PIL import Image, ImageColor, PngImagePlugin

from hexfall.images import map_tiles
from hexfall.images.portraits import portrait_from
from hexfall_rules.engine.events import Refusal

GREY = (100, 100, 100)
BIG = "x" * 3_000_000


def saved(image, form="PNG", **options):
    made = io.BytesIO()
    image.save(made, form, **options)
    return made.getvalue()


def portrait(data):
    return Image.open(io.BytesIO(portrait_from(data))).convert("RGBA")


def assert_tone(data, tone):
    for image in (portrait(data), map_tiles.decode_image(data).image):
        assert image.getpixel((4, 4))[:3] == pytest.approx(tone, abs=4)


@pytest.mark.parametrize(
    ("form", "mode"),
    [
        *(("PNG", mode) for mode in ("L", "LA", "P", "RGB", "RGBA")),
        *(("JPEG", mode) for mode in ("L", "RGB", "CMYK")),
        *(("WEBP", mode) for mode in ("RGB", "RGBA")),
    ],
)
def test_grey_stays_grey(form, mode):
    image = Image.new("RGB", (8, 8), GREY).convert(mode, palette=Image.Palette.ADAPTIVE)
    assert_tone(saved(image, form), GREY)


def test_one_bit_white_stays_white():
    assert_tone(saved(Image.new("1", (8, 8), 1)), (255, 255, 255))


@pytest.mark.parametrize("tone", [0, 1, 100, 255])
@pytest.mark.parametrize("options", [{}, {"transparency": 7}])
def test_sixteen_bit_grey_is_scaled(tone, options):
    assert_tone(saved(Image.new("I;16", (8, 8), tone * 257), **options), (tone,) * 3)


def test_sixteen_bit_grey_keeps_its_clear_parts():
    data = saved(Image.new("I;16", (8, 8), 30_000), transparency=30_000)
    assert portrait(data).getpixel((4, 4))[3] == 0
    assert map_tiles.decode_image(data).image.getpixel((4, 4)) == ImageColor.getrgb(
        map_tiles.BACKGROUND
    )


@pytest.mark.parametrize("chunk", ["zTXt", "iTXt", "iCCP", "zTXt after the pixels"])
def test_a_png_with_much_compressed_metadata_is_read(chunk):
    info = PngImagePlugin.PngInfo()
    (info.add_itxt if chunk == "iTXt" else info.add_text)("Comment", BIG, zip=True)
    options = {"icc_profile": BIG.encode()} if chunk == "iCCP" else {"pnginfo": info}
    data = saved(Image.new("RGB", (8, 8), GREY), **options)
    if chunk.endswith("pixels"):
        text, pixels, end = (data.index(kind) - 4 for kind in (b"zTXt", b"IDAT", b"IEND"))
        data = data[:text] + data[pixels:end] + data[text:pixels] + data[end:]
    assert_tone(data, GREY)


@pytest.mark.parametrize("read", [portrait_from, map_tiles.decode_image])
def test_a_png_that_is_cut_short_in_its_metadata_is_refused(read):
    data = saved(Image.new("RGB", (8, 8), GREY), icc_profile=BIG.encode())
    with pytest.raises(Refusal, match=r"cut short|not a whole"):
        read(data[:1000])
