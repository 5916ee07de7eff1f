// Command host runs the script that is its argument. It is here to be weighed against ../bare.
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
	v, err := coil.New().Run(context.Background(), program)
	fmt.Println(v, err)
}
