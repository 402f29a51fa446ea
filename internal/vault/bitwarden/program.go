package bitwarden

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/vault/secrets"
)

// timeout is for one call. The slowest is a sync, which downloads the whole vault.
const timeout = 2 * time.Minute

// A program is the name or path of bw.
type program string

func (p program) checkUnlocked(ctx context.Context) error {
	var data struct{ Template struct{ Status string } }
	switch err := p.run(ctx, nil, &data, "status"); {
	case err != nil:
		return err
	case data.Template.Status == "unauthenticated":
		return ErrNotLoggedIn
	case data.Template.Status != "unlocked":
		return ErrLocked
	}
	return nil
}

// sync is forced, since bw otherwise compares the server's clock with this machine's, and may skip it.
func (p program) sync(ctx context.Context) error { return p.run(ctx, nil, nil, "sync", "--force") }

// list returns the items as the server has them now.
func (p program) list(ctx context.Context) ([]*item, error) {
	var list struct{ Data []*item }
	err := p.sync(ctx)
	if err == nil {
		err = p.run(ctx, nil, &list, "list", "items")
	}
	return slices.DeleteFunc(list.Data, func(it *item) bool { return it == nil }), err
}

// get returns an item as the server has it now.
func (p program) get(ctx context.Context, id string) (*item, error) {
	it := new(item)
	err := p.sync(ctx)
	if err == nil {
		err = p.run(ctx, nil, it, "get", "item", id)
	}
	if err == nil && it.ID != id {
		err = secrets.ErrNoEntry
	}
	return it, err
}

// edit sends the item's revision date too, so the server refuses it if another client has written since.
func (p program) edit(ctx context.Context, it *item) error {
	data, err := json.Marshal(it.whole)
	if err != nil {
		return err
	}
	err = p.run(ctx, base64.StdEncoding.AppendEncode(nil, data), nil, "edit", "item", it.ID)
	if failed, ok := errors.AsType[*refusal](err); ok && quotesAny(failed.message, it.whole) {
		failed.message = ""
	}
	return err
}

// run calls bw, and decodes the data of its answer into result, unless that is nil.
func (p program) run(ctx context.Context, input []byte, result any, args ...string) error {
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	cmd := exec.CommandContext(limited, string(p), append(args, "--nointeraction", "--response")...)
	// Its standard error is dropped: a crash prints whatever bw was working on.
	cmd.Stdin, cmd.Env, cmd.WaitDelay = bytes.NewReader(input), slices.DeleteFunc(os.Environ(), isWithheld), time.Second
	ignoreInterrupts(cmd)
	output, err := cmd.Output()
	defer clear(output)
	answer := struct {
		Success bool
		Message string
		Data    any
	}{Data: result}
	switch unreadable := json.Unmarshal(output, &answer) != nil; {
	case !unreadable && answer.Success:
		return nil
	case errors.Is(err, exec.ErrNotFound), errors.Is(err, fs.ErrNotExist):
		return ErrNotInstalled
	case ctx.Err() != nil:
		return ctx.Err()
	case limited.Err() != nil:
		return fmt.Errorf("`bw %s` did not finish in %s; check the connection, and run again", args[0], timeout)
	case unreadable && err != nil:
		return fmt.Errorf("`bw %s` failed: %w; run `bw sync` to see why", args[0], err)
	case unreadable:
		return fmt.Errorf("the answer of `bw %s` cannot be read; check that bw is Bitwarden's program, and update it", args[0])
	}
	return errorFor(args[0], answer.Message)
}

// isWithheld is true for surefoot's own variables, which hold passwords, and for those that change how bw reads and prints.
func isWithheld(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return strings.HasPrefix(name, "SUREFOOT_") || slices.Contains([]string{"BW_QUIET", "BW_SERVE", "BITWARDENCLI_DEBUG"}, name)
}
