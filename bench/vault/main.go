// Command vault measures and tries `reset --vault`.
//
//	go run ./bench/vault reading   how reading grows with the file
//	go run ./bench/vault lab BIN   a vault of the real apps in ../shared/lab, whole and killed halfway
//
// It exits with 1 unless all that it checks holds.
package main

import (
	"errors"
	"fmt"
	"os"
)

func main() {
	err := errors.New("usage: vault reading | vault lab BIN")
	switch args := os.Args[1:]; {
	case len(args) == 1 && args[0] == "reading":
		err = reading()
	case len(args) == 2 && args[0] == "lab":
		err = errors.Join(inLab(args[1], whole), inLab(args[1], killedHalfway))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "vault:", err)
		os.Exit(1)
	}
}
