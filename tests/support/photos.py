"""A photo, and what a model might say of it."""

from io import BytesIO

from PIL import Image, ImageDraw

READING = """\
id,type,x,y,w,h,text,color,line,caption
idea,rounded,40,100,160,90,Idea
draft,rounded,300,112,150,85,Draft
id,type,from,to,text,color,line
a1,arrow,idea,draft,write
"""
ADDITION = "done,circle,540,120,60,60,,,thick,Published\na2,arrow,draft,done\n"


def photo(size=(640, 300), format="JPEG", **options):
    """Off-white, with a black square in its top left corner."""
    image, output = Image.new("RGB", size, "#f4f2ea"), BytesIO()
    ImageDraw.Draw(image).rectangle((0, 0, size[0] // 10, size[0] // 10), "black")
    image.save(output, format, **options)
    return output.getvalue()
