package main

type scopeFlag struct {
	Scope string `enum:"lexical,dynamic" default:"lexical" help:"Where the script's free names are found: lexical, or dynamic for the callers' frames."`
}

func (f scopeFlag) dynamic() bool { return f.Scope == "dynamic" }
