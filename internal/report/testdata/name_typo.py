def area(width, height):
    return width * heigth
area(1, 2)
