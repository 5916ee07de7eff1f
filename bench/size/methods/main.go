// Command methods is ../host with coil.Methods, for which the linker keeps every exported method.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/coil/coil"
)

func main() {
	program, err := coil.Compile("main.py", os.Args[1])
	if err != nil {
		panic(err)
	}
	py := coil.New()
	if err := py.Set("stdout", coil.Methods(os.Stdout, "Name")); err != nil {
		panic(err)
	}
	v, err := py.Run(context.Background(), program)
	fmt.Println(v, err)
}
