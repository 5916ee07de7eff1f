def make(n):
    def f(): return f, n
    return f
fs = [make([i]) for i in range(12)]
fs.append(fs)
