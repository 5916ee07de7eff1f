def handlers():
    shared = [lambda: port for port in (80, 443)]
    copied = [lambda port=port: port for port in (80, 443)]
    return shared + copied


print([handler() for handler in handlers()])
