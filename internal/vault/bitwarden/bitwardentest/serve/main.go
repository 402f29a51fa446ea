// Serve runs the stand-in Bitwarden server until it is interrupted, for a run of surefoot by hand or from a script.
//
//	go run ./internal/vault/bitwarden/bitwardentest/serve -bw PROGRAM EXPORT.json DIR
//
// The items come from a Bitwarden JSON export. Once DIR/env exists, a shell that reads it has an
// unlocked bw. While a file DIR/fail exists, every edit fails.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/surefoot/surefoot/internal/vault/bitwarden/bitwardentest"
)

func main() {
	program := flag.String("bw", "bw", "the real bw")
	if flag.Parse(); flag.NArg() != 2 {
		log.Fatal("usage: serve [-bw PROGRAM] EXPORT.json DIR")
	}
	if err := serve(*program, flag.Arg(0), flag.Arg(1)); err != nil {
		log.Fatal(err)
	}
}

func serve(program, file, dir string) error {
	var export struct{ Items []bitwardentest.Item }
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	dir, err = filepath.Abs(dir)
	if err := errors.Join(err, json.Unmarshal(data, &export), os.Mkdir(dir, 0o700)); err != nil {
		return err
	}
	server := bitwardentest.Start()
	defer server.Close()
	for _, item := range export.Items {
		server.Put(item)
	}
	server.BeforeWrite(func(string) bool {
		_, err := os.Stat(filepath.Join(dir, "fail"))
		return err == nil
	})
	env, err := server.Unlock(program, dir)
	if err != nil {
		return err
	}
	var script []byte
	for name, value := range env {
		script = fmt.Appendf(script, "export %s='%s'\n", name, strings.ReplaceAll(value, "'", `'\''`))
	}
	// A script that waits for the file must not see half of it.
	path := filepath.Join(dir, "env")
	if err := errors.Join(os.WriteFile(path+".new", script, 0o600), os.Rename(path+".new", path)); err != nil {
		return err
	}
	fmt.Println("ready: .", path)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	<-ctx.Done()
	return nil
}
