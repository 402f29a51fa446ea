package overlay

import (
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

func TestDismissConsentsToLeast(t *testing.T) {
	for _, c := range []struct {
		text, want string
		offered    []string
	}{
		{"We use cookies", "Reject all", []string{"Accept all", "Settings", "×", "Reject all"}},
		{"We use cookies", "Continue without accepting", []string{"Accept", "Continue without accepting"}},
		{"Wir nutzen Cookies", "Nur notwendige", []string{"Alle akzeptieren", "Nur notwendige"}},
		{"We use cookies", "Manage preferences", []string{"Accept all", "Manage preferences", "Reject and subscribe"}},
		{"We use cookies", "OK", []string{"Cookie policy>/policy", "OK"}},
		{"Get 10% off", "No thanks", []string{"Subscribe", "No thanks"}},
		{"We have new terms", "", []string{"Accept", "Delete my account"}},
	} {
		page := &snapshot.Snapshot{Frames: []snapshot.Frame{{URL: "https://alder.test/"}}}
		page.Layers, page.Texts = []snapshot.Layer{{Covering: true}}, []snapshot.Text{{Text: c.text, Layer: 1}}
		for _, one := range c.offered {
			label, path, isLink := strings.Cut(one, ">")
			el := snapshot.Element{Role: "button", Name: label, Live: snapshot.Live{Layer: 1}}
			if isLink {
				el.Role, el.Href = "link", "https://alder.test"+path
			}
			page.Elements = append(page.Elements, el)
		}
		got := ""
		if way := Tried(nil).Dismiss(page, nil); way != nil {
			got = way.Element.Label()
		}
		if got != c.want {
			t.Errorf("of %q it takes %q", c.offered, got)
		}
	}
}
