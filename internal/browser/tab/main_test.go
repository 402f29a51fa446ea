package tab_test

import (
	"testing"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

func look(t *testing.T, in *tab.Tab, conditions ...func(*snapshot.Snapshot) bool) *snapshot.Snapshot {
	t.Helper()
	return browsertest.Look(t, in, snapshot.Selectors{}, conditions...)
}

func byID(page *snapshot.Snapshot, id string) *snapshot.Element {
	for i := range page.Elements {
		if page.Elements[i].ID == id {
			return &page.Elements[i]
		}
	}
	return nil
}

func shows(id string) func(*snapshot.Snapshot) bool {
	return func(page *snapshot.Snapshot) bool { return byID(page, id) != nil }
}

func says(want string) func(*snapshot.Snapshot) bool {
	return func(page *snapshot.Snapshot) bool {
		for _, text := range page.Texts {
			if text.Text == want {
				return true
			}
		}
		return false
	}
}
