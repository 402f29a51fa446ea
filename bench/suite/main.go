// Suite measures surefoot-playwright from its tarball.
//
//	go run ./bench/suite             fifty hits beside the same steps with getByRole
//	go run ./bench/suite pocketbase  a suite for an old dashboard, run on a newer one and patched
//	go run ./bench/suite size        the cache of 49 tests, beside version 1 of its format
//
// The last two need the lab in ../shared.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/surefoot/surefoot/internal/front/suite/suitetest"
)

func main() {
	repeats := flag.Int("repeats", 7, "how often each way is timed")
	rows := flag.String("rows", "20", "the lengths of the page's table")
	installed := flag.String("installed", "", "a `folder` that has the package already")
	port := flag.Int("port", 18100, "the first of the lab's two ports")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, *installed, *rows, *repeats, *port)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "suite:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, installed, rows string, repeats, port int) (err error) {
	if installed == "" {
		if installed, err = os.MkdirTemp("", "surefoot-bench-"); err != nil {
			return err
		}
		defer os.RemoveAll(installed)
		if err := suitetest.Install(ctx, installed); err != nil {
			return err
		}
	}
	name := "hits"
	if flag.NArg() > 0 {
		name = flag.Arg(0)
	}
	project, err := suitetest.Copy(installed, filepath.Join(suitetest.Root(), "bench", "suite", name))
	if err != nil {
		return err
	}
	switch name {
	case "pocketbase":
		return withPocketBase(ctx, port, func(old, newer dashboard) error { return upgrade(ctx, project, old, newer) })
	case "size":
		return withPocketBase(ctx, port, func(old, _ dashboard) error { return size(ctx, project, old) })
	}
	return race(ctx, project, rows, max(repeats, 1))
}
