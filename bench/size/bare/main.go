// Command bare is ../host without coil. The difference in size is what the library adds to a binary.
package main

import (
	"context"
	"fmt"
	"os"
)

func main() {
	fmt.Println(context.Background(), os.Args[1])
}
