package syntax

// LinesEndingInStrings returns the lines whose end is inside a string, or between the parts of one. Tools may add nothing there.
func LinesEndingInStrings(tree *Module) map[int32]bool {
	lines := map[int32]bool{}
	Inspect(tree, func(n Node) bool {
		isString := false
		switch n.(type) {
		case *Constant, *JoinedStr, *TemplateStr:
			isString = true
		}
		for line := n.Pos().Line; isString && line < n.Pos().EndLine; line++ {
			lines[line] = true
		}
		return !isString
	})
	return lines
}
