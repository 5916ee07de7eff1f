# An n-body simulation: float arithmetic on lists and tuples.
def make_bodies():
    bodies = [([0.0, 0.0, 0.0], [0.0, 0.0, 0.0], 40.0)]
    for i in range(1, 6):
        radius = 3.0 * i
        bodies.append(([radius, 0.1 * i, -0.05 * i], [0.0, (40.0 / radius) ** 0.5, 0.01 * i], 0.002 * i))
    return bodies


def energy(bodies, pairs):
    total = 0.0
    for ((x1, y1, z1), _, m1), ((x2, y2, z2), _, m2) in pairs:
        total -= m1 * m2 / ((x1 - x2) ** 2 + (y1 - y2) ** 2 + (z1 - z2) ** 2) ** 0.5
    for _, (vx, vy, vz), m in bodies:
        total += m * (vx * vx + vy * vy + vz * vz) / 2
    return total


def step(bodies, pairs, dt):
    for ((x1, y1, z1), v1, m1), ((x2, y2, z2), v2, m2) in pairs:
        dx, dy, dz = x1 - x2, y1 - y2, z1 - z2
        scale = dt * (dx * dx + dy * dy + dz * dz) ** -1.5
        pull1, pull2 = m2 * scale, m1 * scale
        v1[0] -= dx * pull1
        v1[1] -= dy * pull1
        v1[2] -= dz * pull1
        v2[0] += dx * pull2
        v2[1] += dy * pull2
        v2[2] += dz * pull2
    for position, (vx, vy, vz), _ in bodies:
        position[0] += dt * vx
        position[1] += dt * vy
        position[2] += dt * vz


def main():
    bodies = make_bodies()
    pairs = [(a, b) for i, a in enumerate(bodies) for b in bodies[i + 1 :]]
    print("%.6f" % energy(bodies, pairs))
    for _ in range(90000):
        step(bodies, pairs, 0.005)
    print("%.6f" % energy(bodies, pairs))


main()
