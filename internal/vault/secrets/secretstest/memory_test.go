package secretstest_test

import (
	"testing"

	"github.com/surefoot/surefoot/internal/vault/secrets"
	"github.com/surefoot/surefoot/internal/vault/secrets/secretstest"
)

func TestMemory(t *testing.T) {
	var m secretstest.Memory
	m.Put("a", secrets.Entry{Password: "old"})
	secretstest.Run(t, &m, "a")
	if history := m.History("a"); len(history) != 1 || history[0].Password != "old" || len(history[0].Pending) != 2 {
		t.Errorf("the history is %q", history)
	}
}
