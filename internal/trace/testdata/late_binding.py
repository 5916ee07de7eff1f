def make():
    late = [lambda: i for i in range(3)]
    early = [lambda i=i: i for i in range(2)]
    return late, early


late, early = make()
print(late[0](), early[0]())
