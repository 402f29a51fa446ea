package server_test

import (
	"os"
	"testing"

	"github.com/surefoot/surefoot/internal/front/cli"
)

// The console's tests start this binary as the command line.
func TestMain(m *testing.M) {
	if os.Getenv("AS_SUREFOOT") != "" {
		os.Exit(cli.Main())
	}
	m.Run()
}
