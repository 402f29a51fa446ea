// Surefoot asks websites to reset the password of your own account, in a real browser.
package main

import (
	"os"

	"github.com/surefoot/surefoot/internal/front/cli"
)

func main() { os.Exit(cli.Main()) }
