package classify

import (
	"slices"
	"testing"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

func texts(all ...string) (blocks []snapshot.Text) {
	for _, text := range all {
		blocks = append(blocks, snapshot.Text{Text: text})
	}
	return blocks
}

func TestFreshGoesBySentence(t *testing.T) {
	for _, c := range []struct {
		numbers   bool
		now, want []string
	}{
		{false, []string{"Check your mail! Wait 29 s.", "New."}, []string{"New."}},
		{false, []string{"Oh no. CHECK YOUR MAIL."}, []string{"Oh no."}},
		{true, []string{"Wait 29 s."}, []string{"Wait 29 s."}},
	} {
		seen := Seen{Numbers: c.numbers}
		seen.Add(texts("Check your mail. Wait 30 s."))
		if got := wordsOf(seen.Fresh(texts(c.now...))); !slices.Equal(got, c.want) || len(seen.Fresh(texts(c.now...))) > 0 {
			t.Errorf("%q gives %q", c.now, got)
		}
	}
}

func TestWidget(t *testing.T) {
	for _, c := range []struct {
		src          string
		form         int
		filled, want bool
	}{
		{"https://a.test/recaptcha/api2/anchor?size=normal", 1, false, true},
		{"https://a.test/recaptcha/api2/anchor?size=normal", 1, true, false},
		{"https://a.test/recaptcha/api2/anchor?size=normal", 2, false, false},
		{"https://a.test/recaptcha/api2/anchor?size=invisible", 0, false, false},
		{"https://a.test/recaptcha/api2/bframe", 2, true, true},
		{"https://a.test/hcaptcha.html#frame=checkbox", 0, false, true},
		{"https://a.test/hcaptcha.html#frame=checkbox-invisible", 0, false, false},
		{"https://a.test/video", 1, false, false},
	} {
		page := &snapshot.Snapshot{
			Frames:   []snapshot.Frame{{Hidden: []snapshot.HiddenField{{Name: "g-recaptcha-response", Filled: c.filled}}}},
			Elements: []snapshot.Element{{Role: "iframe", Href: c.src, Live: snapshot.Live{Form: c.form}}},
		}
		if Widget(page, 1) != c.want {
			t.Errorf("%+v", c)
		}
	}
}

func TestHolds(t *testing.T) {
	for text, want := range map[string]Holding{
		"Loading…": Loading, "Verifying you are human.": Checking, "Checking your browser": Checking,
		"Human resources": NotHolding, "Welcome": NotHolding,
	} {
		if got := Holds(&snapshot.Snapshot{Frames: make([]snapshot.Frame, 1), Texts: texts(text)}); got != want {
			t.Errorf("%q: %v", text, got)
		}
	}
}
