def f():
	näme = "日本" +  # want: syntax-error
