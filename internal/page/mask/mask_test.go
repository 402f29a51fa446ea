package mask

import (
	"encoding/base64"
	"encoding/json"
	"html"
	"net/url"
	"reflect"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

var identities = []string{"o'brien+x@example.test", `corp\"ann" lee`, "Мария@пример.рф", "mary"}

func TestEveryEncodingIsMasked(t *testing.T) {
	quote := func(s string) string { data, _ := json.Marshal(s); return strings.Trim(string(data), `"`) }
	for _, identity := range identities {
		m := New(identity, nil, false)
		for _, spelt := range []string{
			identity, strings.ToUpper(identity), url.QueryEscape(identity), url.PathEscape(identity),
			url.QueryEscape(url.QueryEscape(identity)), html.EscapeString(identity), quote(identity),
		} {
			if got := m.Text("to " + spelt + "."); got != "to __IDENTITY__." || !m.Carries("a%3D"+spelt) {
				t.Errorf("%q gives %q", spelt, got)
			}
		}
	}
}

func TestBase64IsMaskedAtEveryOffset(t *testing.T) {
	m := New(identities[0], nil, false)
	for _, before := range []string{"", "{", `{"`, `{"e`} {
		if encoded := base64.URLEncoding.EncodeToString([]byte(before + identities[0] + `"}`)); !m.Carries(encoded) {
			t.Errorf("%s was not recognised", encoded)
		}
	}
}

func TestText(t *testing.T) {
	for _, c := range []struct {
		identity   string
		reset      bool
		text, want string
	}{
		{"mary", true, "A summary for mary, not maryland", "A summary for __IDENTITY__, not maryland"},
		{"jo.jo", true, "banjo.jo.jo", "banjo.__IDENTITY__"},
		{"x", true, "x marks the box", "__IDENTITY__ marks the box"},
		{"identity", true, "identity", "__IDENTITY__"},
		{"mary@example.test", true, "mary@example.testにメールを送信", "__IDENTITY__にメールを送信"},
		{"mary@example.test", true, "m•••@example.test or b***@e***.test", "__IDENTITY__ or [address]"},
		{"mary", true, "Sent to mary@example.test.", "Sent to [address]."},
		{"mary", true, "Call +1 (555) 010-0199 or ••• ••42", "Call [phone] or [phone]"},
		{"mary", true, "On 2026-12-25, in 15 minutes", "On 2026-12-25, in 15 minutes"},
		{"mary", false, "bob@example.test, 555 010 0199", "bob@example.test, 555 010 0199"},
		{"mary", false, "Born 1990-01-02, 1 item", "Born __BORN__, 1 item"},
	} {
		m := New(c.identity, map[string]string{"BORN": "1990-01-02", "COUNT": "1"}, c.reset)
		if got := m.Text(m.Text(c.text)); got != c.want {
			t.Errorf("%q gives %q, want %q", c.text, got, c.want)
		}
	}
}

func TestTheHostIsLeftAlone(t *testing.T) {
	if got := New("mary", nil, true).URL("https://mary.example.test/u/mary"); got != "https://mary.example.test/u/__IDENTITY__" {
		t.Error(got)
	}
}

func TestExpandDoesNotReadItsOwnValues(t *testing.T) {
	m := New("a __PIN__ +b", map[string]string{"PIN": "1234"}, true)
	if got := m.Expand("__IDENTITY__/__PIN__"); got != "a __PIN__ +b/1234" {
		t.Error(got)
	}
	if got := m.ExpandURL("/?u=__IDENTITY__"); got != "/?u=a%20__PIN__%20%2Bb" {
		t.Error(got)
	}
	if got := m.Missing("__PIN__ __ZIP__"); got != "__ZIP__" {
		t.Error(got)
	}
}

// A field that is added to the snapshot fails here until it is masked, or is named as free of page text.
func TestPageMasksEveryField(t *testing.T) {
	structural := " Tag Role Type Landmark XPath Path Matches Method Lang Live Autocomplete "
	var fill func(v reflect.Value)
	fill = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.String:
			v.SetString(identities[0])
		case reflect.Slice:
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
			fill(v.Index(0))
		case reflect.Struct:
			for field, value := range v.Fields() {
				if field.Anonymous || field.IsExported() && !strings.Contains(structural, " "+field.Name+" ") {
					fill(value)
				}
			}
		}
	}
	var raw snapshot.Snapshot
	fill(reflect.ValueOf(&raw).Elem())
	masked, _ := json.Marshal(New(identities[0], nil, false).Page(&raw))
	if strings.Contains(string(masked), "brien") || raw.Elements[0].Options[0] != identities[0] {
		t.Errorf("masked: %s\nraw: %+v", masked, raw)
	}
}

func TestAMaskOfValuesKeepsOnlyWhatStillHolds(t *testing.T) {
	earlier := OfValues(map[string]string{"KEPT": "alder", "CHANGED": "birch", "GONE": "cedar"}, nil)
	m := OfValues(map[string]string{"KEPT": "alder", "CHANGED": "larch"}, earlier)
	if got, want := m.Text("alder birch cedar larch"), "__KEPT__ birch cedar __CHANGED__"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
