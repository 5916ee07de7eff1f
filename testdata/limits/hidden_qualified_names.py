# expect: memory
# Compiles many functions whose qualified names each repeat one long name.
compile("def " + "f" * 100_000 + "():\n" + " lambda: 1\n" * 2000, "<generated>", "exec")
