package mask

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"html"
	"net/url"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

// No identity survives as a token of its own: in any spelling, among any text, or in any part of a URL but its host.
func FuzzIdentityIsMasked(f *testing.F) {
	f.Add("o'brien+", "@example.test", "Sent to ", ".", true)
	f.Add("Мария ", `\"`, "a=", "&b", false)
	f.Add("", "", "__", "__", false)
	f.Add("οδοςıi-", "", "", "", false)
	f.Fuzz(func(t *testing.T, prefix, suffix, before, after string, reset bool) {
		const core = "qzjxwv"
		identity := prefix + core + suffix
		last, _ := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString(after)
		if !utf8.ValidString(identity) || len(identity) > 80 || strings.ContainsFunc(identity, unicode.IsControl) ||
			strings.Contains(strings.ToLower(prefix+suffix+before+after), core[:2]) || inWord(last) || inWord(next) {
			return
		}
		m := New(identity, nil, reset)
		quoted, _ := json.Marshal(identity)
		for _, spelt := range []string{
			identity, strings.ToUpper(identity), strings.ToLower(identity), url.QueryEscape(identity), url.PathEscape(identity),
			url.QueryEscape(url.QueryEscape(identity)), html.EscapeString(identity), string(quoted[1 : len(quoted)-1]),
		} {
			text := before + spelt + after
			if strings.Contains(text, "__"+strings.ToUpper(identity)+"__") {
				continue // a placeholder
			}
			for _, got := range []string{m.Text(text), m.URL("https://a.example/" + text), m.URL("https://" + url.QueryEscape(identity) + "@a.example/")} {
				if strings.Contains(strings.ToLower(got), core) {
					t.Fatalf("%q in %q gives %q", identity, text, got)
				}
			}
		}
		for _, encoded := range []string{hex.EncodeToString([]byte(identity)), base64.StdEncoding.EncodeToString([]byte(identity))} {
			if !m.Carries(before + encoded + after) {
				t.Errorf("%q is not seen in %q", identity, before+encoded+after)
			}
		}
	})
}
