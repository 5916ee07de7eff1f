# expect: memory
# Slices a large string many times with no call between.
text = "x" * 1_000_000
eval("[" + "text[1:]," * 2000 + "]")
