class Box:
    _size = 1
    def size_of(self):
        return self.size
try:
    Box().size
except AttributeError:
    Box().size_of()
