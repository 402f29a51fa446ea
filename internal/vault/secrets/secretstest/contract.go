package secretstest

import (
	"errors"
	"slices"
	"testing"

	"github.com/surefoot/surefoot/internal/vault/secrets"
)

// Run tests a vault whose entry id has the password "old", and none pending.
func Run(t *testing.T, v secrets.Vault, id string) {
	ctx := t.Context()
	expect := func(step string, err, wanted error, password string, pending ...string) {
		t.Helper()
		if !errors.Is(err, wanted) {
			t.Fatalf("%s: got %v, want %v", step, err, wanted)
		}
		if got, err := v.Load(ctx, id); err != nil || got.Password != password || !slices.Equal(got.Pending, pending) {
			t.Fatalf("%s: got %q, %v; want %q with %q pending", step, got, err, password, pending)
		}
	}
	const odd = " <a>&\"\r\n\x01é "
	_, err := v.Load(ctx, "missing")
	expect("load no entry", err, secrets.ErrNoEntry, "old")
	expect("add to no entry", v.AddPending(ctx, "missing", "one"), secrets.ErrNoEntry, "old")
	expect("add", v.AddPending(ctx, id, "one"), nil, "old", "one")
	expect("add again", v.AddPending(ctx, id, "one"), nil, "old", "one")
	expect("add another", v.AddPending(ctx, id, odd), nil, "old", "one", odd)
	expect("drop", v.DropPending(ctx, id, "one"), nil, "old", odd)
	expect("drop again", v.DropPending(ctx, id, "one"), nil, "old", odd)
	expect("add after a drop", v.AddPending(ctx, id, "three"), nil, "old", odd, "three")
	expect("promote what was dropped", v.Promote(ctx, id, "one"), secrets.ErrNotPending, "old", odd, "three")
	expect("promote", v.Promote(ctx, id, odd), nil, odd)
	expect("promote again", v.Promote(ctx, id, odd), nil, odd)
	expect("promote what was removed", v.Promote(ctx, id, "three"), secrets.ErrNotPending, odd)
}
