from contextvars import Context, ContextVar, Token, copy_context

user: ContextVar[str] = ContextVar("user")
print(user.name, user.get("fallback"))
token = user.set("ann")
snapshot = copy_context()
with user.set("bob") as inner:
    print(user.get(), inner.old_value, snapshot[user], token.old_value is Token.MISSING)
snapshot.run(user.set, "cy")
print(user.get(), snapshot.get(user), user in Context(), len(Context()))
user.reset(token)
for attempt in (user.get, lambda: user.reset(token), lambda: snapshot.run(snapshot.run, int), lambda: snapshot[1]):
    try:
        attempt()
    except Exception as error:
        print(type(error).__name__)
