"""Draws some prompts with `generate(only=True)` on one sheet: python gallery.py gallery.png"""

import sys
import textwrap

from PIL import Image, ImageDraw, ImageFont

import pyshape

PROMPTS = [
    "a red circle and a blue square",
    "a triangle on top of a square",
    "three green triangles in a row",
    "a pink heart inside a purple hexagon",
    "3 more circles than squares",
    "a red triangle behind a green circle",
    "four triangles, one in each corner, and a star in the center",
    "five circles in a column, getting larger from top to bottom",
    "three squares, each with a circle inside it",
    "two red circles above three blue squares",
    "a big triangle with a small circle on either side",
    "five orange stars along a diagonal",
    "a 3 by 3 grid of circles",
    "a red circle surrounded by six blue squares",
    "three concentric circles",
    "alternating red and white squares in a row",
    "a triangle pointing down above a wide brown rectangle",
    "ten small circles scattered across the picture",
]
COLUMNS, SIDE, GUTTER, CAPTION = 6, 140, 8, 42

width, height = SIDE + GUTTER, SIDE + CAPTION + GUTTER
sheet = Image.new("RGB", (COLUMNS * width + GUTTER, len(PROMPTS) // COLUMNS * height), "white")
pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(11)
for index, prompt in enumerate(PROMPTS):
    x, y = GUTTER + index % COLUMNS * width, GUTTER + index // COLUMNS * height
    (world,) = pyshape.generate(prompt, only=True)
    sheet.paste(pyshape.render(world, SIDE), (x, y))
    pen.text((x, y + SIDE + 2), textwrap.fill(prompt, 26), "black", font, spacing=1)
sheet.quantize(128).save(sys.argv[1], optimize=True)
