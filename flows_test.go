package surefoot_test

import (
	"testing"

	"github.com/surefoot/surefoot"
	"github.com/surefoot/surefoot/internal/flow/audit"
	"github.com/surefoot/surefoot/internal/store"
)

func TestSavingAFlowIsAudited(t *testing.T) {
	data := t.TempDir()
	client, err := surefoot.Open(surefoot.Config{Data: data})
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	err = client.SaveFlow(t.Context(), []byte(`{"version": 1, "name": "archive", "entryUrl": "https://office.test/", "steps": [{"action": "click", "target": "Archive"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	files, err := store.Open(data)
	if err != nil {
		t.Fatal(err)
	}
	entries, err := files.ReadAudit(t.Context(), audit.Query{Site: "office.test"})
	if err != nil || len(entries) != 1 || entries[0].Action != "put-flow" || entries[0].Client == "" || len(entries[0].Changes) == 0 {
		t.Errorf("got %+v, %v", entries, err)
	}
}
