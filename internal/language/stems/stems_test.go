package stems

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

func TestRead(t *testing.T) {
	v := Load(fstest.MapFS{
		"words/en.txt": {Data: []byte("# English\nshort: short*\nnot: no\nplain: no_problem\n")},
		"words/pt.txt": {Data: []byte("min: mínimo\n")},
		"words/ja.txt": {Data: []byte("short: 短\n")},
	}, "password")
	for text, want := range map[string]string{
		"No SHORTER password, e.g. 8? No problem.": "no[not] shorter[short] password[password] , e[] g[] 8[] ? no problem[plain] .",
		"newPassword2":    "new[] password[password] 2[] .",
		"Senha no MÍNIMO": "senha[password] no[] minimo[min] .",
		"パスワードが短い８":       "パスワード[password] が[] 短[short] い[] 8[] .",
	} {
		var got []string
		for _, s := range v.Read(text) {
			for _, clause := range s.Clauses {
				for _, w := range clause {
					got = append(got, fmt.Sprintf("%s%v", w.Text, w.Meanings))
				}
				got = append(got, ",")
			}
			got[len(got)-1] = map[bool]string{true: "?", false: "."}[s.Question]
		}
		if got := strings.Join(got, " "); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestMatch(t *testing.T) {
	words := Words{{Meanings: []string{"a", "b"}}, {Meanings: []string{"c"}}}
	for rule, want := range map[string]bool{"a c": true, "a d": false, "d|b !e": true, "a !d|c": false} {
		if words.Match(rule) != want {
			t.Errorf("%q: got %v", rule, !want)
		}
	}
}
