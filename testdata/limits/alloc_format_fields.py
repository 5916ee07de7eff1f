# expect: memory
# Pads many fields, each of which fits.
width = 1_000_000
("%*d" * 200) % ((width, 1) * 200)
