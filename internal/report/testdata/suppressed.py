try:
    {}[1]
except KeyError:
    raise TypeError from None
