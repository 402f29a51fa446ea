package script_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

func TestDesigns(t *testing.T) {
	for _, c := range []struct {
		name, shown string
		fitted      bool
		between     time.Duration
		// want is the design of each script, with a star on the golden one.
		want string
	}{
		{"redesigns replace", "abc", false, 0, "*c"},
		{"two designs in turns", "abababab", false, 0, "*b a"},
		{"three", "abcabcabc", false, 0, "*c a b"},
		{"no more than four", "abcdeabcde", false, 0, "*e a b c"},
		{"a change that the script fits", "abababa", true, 0, "*b"},
		{"a redesign during the trial", "ababc", false, 0, "*c a"},
		{"rare runs", "abababa", false, 48 * time.Hour, "*b a"},
		{"a rollback, within a day", "abaaa", false, time.Hour, "*b a"},
		{"a rollback, after it", "abaaa", false, 20 * time.Hour, "b *a"},
	} {
		now, f := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC), new(script.File)
		f.Save(script.New("", "https://a.example/", now))
		for _, design := range c.shown {
			now = now.Add(c.between)
			steps := []script.Step{{ActionType: script.ActElement, Method: script.Click, Fingerprint: &snapshot.Fingerprint{Name: string(design)}}}
			s, _ := f.Relearn(f.Golden(), steps, c.fitted, now)
			f.PromoteDesign(s)
			f.RecordSuccess(s.ID, now)
		}
		var got []string
		for _, s := range f.Scripts {
			got = append(got, fmt.Sprint(map[bool]string{true: "*"}[s.IsGolden], s.ActionCache.Steps[0].Fingerprint.Name))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %s", c.name, got, c.want)
		}
	}
}
