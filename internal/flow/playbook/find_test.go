package playbook_test

import (
	"testing"

	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/page/site"
)

func TestBuiltIns(t *testing.T) {
	keys := playbook.BuiltIns()
	if len(keys) != 8 {
		t.Errorf("%v", keys)
	}
	for _, key := range keys {
		book := playbook.BuiltIn(key)
		if book == nil || !book.Unverified || !book.GivesIdentity() || book.DomainKey != key || site.Domain(site.KeyOf(book.EntryURL)) != key {
			t.Errorf("%s: %+v", key, book)
		}
	}
}
