# A ray tracer: short-lived vectors with overloaded operators.
import math


class Vector:
    def __init__(self, x, y, z):
        self.x = x
        self.y = y
        self.z = z

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other):
        return Vector(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, k):
        return Vector(self.x * k, self.y * k, self.z * k)

    def dot(self, other):
        return self.x * other.x + self.y * other.y + self.z * other.z

    def unit(self):
        return self * (1.0 / math.sqrt(self.dot(self)))


class Sphere:
    def __init__(self, centre, radius, shine):
        self.centre, self.radius, self.shine = centre, radius, shine

    def distance(self, origin, direction):
        offset = self.centre - origin
        along = offset.dot(direction)
        square = self.radius * self.radius - offset.dot(offset) + along * along
        return None if square < 0 else along - math.sqrt(square)

    def normal(self, point):
        return (point - self.centre).unit()


class Floor:
    shine = 0.3

    def distance(self, origin, direction):
        return -(origin.y + 1) / direction.y if direction.y < 0 else None

    def normal(self, point):
        return Vector(0, 1, 0)


def nearest(scene, origin, direction):
    best, found = math.inf, None
    for shape in scene:
        distance = shape.distance(origin, direction)
        if distance is not None and 1e-6 < distance < best:
            best, found = distance, shape
    return found, best


def shade(scene, light, origin, direction, depth=0):
    shape, distance = nearest(scene, origin, direction)
    if shape is None:
        return 0.1
    point = origin + direction * distance
    normal = shape.normal(point)
    to_light = (light - point).unit()
    level = max(0.0, normal.dot(to_light)) if nearest(scene, point, to_light)[0] is None else 0.0
    if depth < 3:
        bounce = direction - normal * (2 * direction.dot(normal))
        level += shape.shine * shade(scene, light, point, bounce, depth=depth + 1)
    return level


def main():
    size = 200
    scene = [Sphere(Vector(i * 1.7 - 3.4, 0.3 * (i % 2), 6.0 + i % 3), 0.9, 0.2 + 0.1 * i) for i in range(5)] + [Floor()]
    light, eye = Vector(5.0, 8.0, -2.0), Vector(0.0, 0.5, 0.0)
    image = bytearray(size * size)
    for y in range(size):
        for x in range(size):
            direction = Vector(x / size - 0.5, 0.4 - y / size, 1.0).unit()
            image[y * size + x] = min(255, int(200 * shade(scene, light, eye, direction)))
    print(sum(image) // 1000)


main()
