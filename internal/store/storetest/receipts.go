package storetest

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

func testReceipts(t *testing.T, s Store) {
	ctx := t.Context()
	get := func(identity string) *storetype.Record {
		t.Helper()
		receipt, err := s.Receipt(ctx, "a.example", identity)
		check(t, err)
		return receipt
	}
	put := func(receipt *storetype.Record, err error) error {
		return s.UpdateReceipt(ctx, "a.example", "Me", func(*storetype.Record) (*storetype.Record, error) { return receipt, err })
	}
	check(t, put(nil, nil))
	check(t, put(&storetype.Record{RunID: "run", Time: now}, nil))
	if got := get("me"); got == nil || got.RunID != "run" || !about(got.Time, now) || got.Result != nil || get("you") != nil {
		t.Errorf("got %+v", got)
	}
	expectCommit(t, s, "a.example", "me", time.Time{})

	const odd = "sent\x00 <b>"
	check(t, put(&storetype.Record{RunID: "run", Time: now, Result: &report.Result{Evidence: odd}}, nil))
	refused := errors.New("no")
	if err := put(nil, refused); !errors.Is(err, refused) || get("me").Result.Evidence != odd {
		t.Errorf("a failed update gave %v, and left %+v", err, get("me"))
	}
	if check(t, put(nil, nil)); get("me") != nil {
		t.Error("the receipt was not removed")
	}
}

func testEvidence(t *testing.T, s Store) {
	dir, err := s.SaveEvidence(t.Context(), "run", map[string][]byte{"result.json": []byte("{}")})
	check(t, err)
	if data, err := os.ReadFile(filepath.Join(dir, "result.json")); string(data) != "{}" {
		t.Errorf("got %q, %v", data, err)
	}
}
