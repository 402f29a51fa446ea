package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"github.com/surefoot/surefoot/internal/front/suite/suitetest"
)

// labPassword is that of the lab's one user.
const labPassword = "Only-for-the-lab-1"

type dashboard struct{ Home, Identity string }

func (d dashboard) env() []string {
	return []string{"DASHBOARD=" + d.Home, "IDENTITY=" + d.Identity, "PASSWORD=" + labPassword}
}

// withPocketBase serves two releases of it while use runs.
func withPocketBase(ctx context.Context, port int, use func(old, newer dashboard) error) error {
	lab := exec.CommandContext(ctx, filepath.Join(suitetest.Root(), "..", "shared", "lab", "lab.py"), "serve", "pocketbase", fmt.Sprint("--first-port=", port))
	lab.Stderr, lab.Cancel = os.Stderr, func() error { return lab.Process.Signal(syscall.SIGTERM) }
	served, err := lab.StdoutPipe()
	if err == nil {
		err = lab.Start()
	}
	if err != nil {
		return err
	}
	defer func() { _, _ = lab.Cancel(), lab.Wait() }()
	var old, newer dashboard
	if lines := json.NewDecoder(served); lines.Decode(&old) != nil || lines.Decode(&newer) != nil {
		return errors.New("the lab did not start; run `../shared/lab/lab.py install pocketbase`")
	}
	return use(old, newer)
}
