package cli

import (
	"context"
	"os"
)

// OpenOrCreate is a command for transcripts. Its argument, if any, names the database.
func OpenOrCreate() {
	a := &app{terminal: standardTerminal()}
	if _, err := new(keePassFlags).openOrCreate(context.Background(), a, append(os.Args, "")[1]); err != nil {
		a.err.text(err.Error())
		os.Exit(badInput)
	}
}
