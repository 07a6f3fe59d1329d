"""The kinds that show values by length, angle or place, and the parts that they share.

`model` has the base of their models. `scales`, `axes`, `legend`, `palette`, `rows` and `placement`
are the shared parts of their pictures, which are all drawn with a `Pen`.
"""
