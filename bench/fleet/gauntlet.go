//go:build linux

package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/jackc/pgx/v5"
)

// With this variable set to a database's URL, the program is surefoot with --database added.
const asWrapper = "FLEET_BENCH_AS_WRAPPER"

// wrap gives each data folder, and so each case, a database of its own that starts empty.
func wrap(server string) {
	sum := sha256.Sum256([]byte(os.Getenv("SUREFOOT_DATA")))
	name := fmt.Sprintf("case_%x", sum[:8])
	_, _ = query(server, "CREATE DATABASE "+name) // a case's later visits find it there
	os.Args = append(os.Args, "--database", beside(server, name))
}

func beside(server, name string) string {
	return server[:strings.LastIndex(server, "/")+1] + name + server[strings.LastIndex(server, "?"):]
}

func query(url, statement string) ([]string, error) {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return nil, err
	}
	defer conn.Close(ctx)
	rows, _ := conn.Query(ctx, statement)
	return pgx.CollectRows(rows, pgx.RowTo[string])
}

func (r rig) runGauntlet(cases []string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	gauntlet := exec.Command("../shared/checks/gauntlet.py", append([]string{"--bin", self}, cases...)...)
	gauntlet.Env, gauntlet.Stdout, gauntlet.Stderr = append(os.Environ(), asWrapper+"="+r.url), os.Stdout, os.Stderr
	failed := gauntlet.Run()

	names, err := query(r.url, `SELECT datname::text FROM pg_database WHERE datname LIKE 'case%'`)
	scripts, found := 0, 0
	for _, name := range names {
		dump, failed := r.database.Dump(beside(r.url, name))
		// The gauntlet looks for the same part of its identity in a data folder.
		err, found = errors.Join(err, failed), found+leaks(dump, "shop@example.test")
		scripts += bytes.Count(dump, []byte(`"scriptName"`))
	}
	fmt.Printf("%d databases dumped, with %d scripts; the identity is in them %d times\n", len(names), scripts, found)
	if found > 0 || scripts == 0 {
		err = errors.Join(err, errors.New("the dumps hold the identity, or nothing"))
	}
	return errors.Join(failed, err)
}
