package compile

import (
	"strings"

	"github.com/coil/coil/internal/syntax"
)

// likelyImports adds to list what a module imports whenever it runs, as bytecode.File has it.
func likelyImports(list []string, body []syntax.Stmt) []string {
	for _, s := range body {
		switch s := s.(type) {
		case *syntax.Import:
			for _, alias := range s.Names {
				list = append(list, alias.Name)
			}
		case *syntax.ImportFrom:
			const mostSubmodules = 4 // a longer list is seldom one of modules
			from := strings.Repeat(".", s.Level) + s.Module
			if s.Module != "" {
				if list = append(list, from); len(s.Names) > mostSubmodules {
					continue
				}
				from += "."
			}
			for _, alias := range s.Names {
				list = append(list, from+alias.Name)
			}
		case *syntax.Try:
			list = likelyImports(list, s.Body)
		}
	}
	return list
}
