package suitetest

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

// Patch runs `surefoot cache patch | git apply` in the project, and returns what the first printed.
func (p *Project) Patch(ctx context.Context) (diff, remarks string, err error) {
	var stderr strings.Builder
	patch := exec.CommandContext(ctx, filepath.Join(p.Dir, "..", "node_modules", ".bin", "surefoot"), "cache", "patch")
	patch.Dir, patch.Env, patch.Stderr = p.Dir, Env(), &stderr
	out, err := patch.Output()
	if err != nil {
		return string(out), stderr.String(), fmt.Errorf("cache patch: %w", err)
	}
	apply := exec.CommandContext(ctx, "git", "apply")
	apply.Dir, apply.Stdin = p.Dir, bytes.NewReader(out)
	if said, failed := apply.CombinedOutput(); failed != nil {
		err = fmt.Errorf("git apply: %w: %s", failed, said)
	}
	return string(out), stderr.String(), err
}
