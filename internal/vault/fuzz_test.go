package vault_test

import (
	"encoding/csv"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/vault"
)

// Any file is refused, or has each row accounted for once, with accounts that a run can take.
func FuzzAnyExport(f *testing.F) {
	for _, text := range []string{
		proton, zipped(0, "export.data", proton), "\uFEFFTitle\r\nname;url;username;password\r\nA;a.example;ada;\"x\r\ny\"\r\n", "a.example ada # mine\nada@x.test, *.b.example:81/in#/x\nc.example",
		`{"items": [{"type": 1, "name": "A", "login": {"uris": [{"uri": "a.example"}], "username": "ada"}}, {"categoryUuid": "001", "details": {"loginFields": [{"designation": "username", "value": "a"}]}}]}`,
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		readSecrets(t, text)
		v, err := vault.Read(strings.NewReader(text), "me@x.test")
		if err != nil {
			return
		}
		var rows []int
		for _, a := range v.Accounts {
			rows = append(rows, a.Rows...)
			if again, _ := site.Parse(a.Site.Entry); again != a.Site || strings.Contains(a.Site.Entry, "?") ||
				a.Identity == "" || !utf8.ValidString(a.Identity) || strings.ContainsFunc(a.Identity, unicode.IsControl) {
				t.Errorf("the account is %+v", a)
			}
		}
		for _, s := range v.Skipped {
			if rows = append(rows, s.Row); s.Reason == "" || !utf8.ValidString(s.Title) {
				t.Errorf("the skip is %+v", s)
			}
		}
		if slices.Sort(rows); len(rows) != v.Rows || len(slices.Compact(rows)) != v.Rows {
			t.Errorf("%d rows are accounted for as %v", v.Rows, rows)
		}
	})
}

// Whatever an export's cells hold, and wherever it is cut, no password comes out, and no row hides the next.
func FuzzPasswordStaysIn(f *testing.F) {
	f.Add("A", "https://a.example/", "ada", "\",\n", "b.example,bob", byte(0), uint16(60))
	f.Add("url;user", "a.example", "", "; x\t", "\"\r", byte(1), uint16(9))
	f.Add("", "", "", `"}`, "", byte(4), uint16(150))
	f.Fuzz(func(t *testing.T, title, url, name, before, after string, format byte, end uint16) {
		if strings.Contains(strings.ToLower(title+url+name), "hunter") {
			return
		}
		rows := [][]string{{"name", "url", "username", "password", "note"}, {title, url, name, before + password + after, password}, {"Z", "z.example", "zoe", password, ""}}
		var file strings.Builder
		if delimiters := ",;\t|"; int(format%5) < len(delimiters) {
			table := csv.NewWriter(&file)
			table.Comma, table.UseCRLF = rune(delimiters[format%5]), format > 127
			_ = table.WriteAll(rows)
		} else {
			var items []any
			for _, row := range rows[1:] {
				login := map[string]any{"uris": []any{map[string]string{"uri": row[1]}}, "username": row[2], "password": row[3]}
				items = append(items, map[string]any{"name": row[0], "login": login, "notes": row[4]})
			}
			_ = json.NewEncoder(&file).Encode(map[string]any{"items": items})
		}
		text := file.String()
		if got := read(t, text); !strings.Contains(got, "https://z.example/ zoe") && !strings.Contains(text, "\x00") {
			t.Errorf("%q gives %s", text, got)
		}
		read(t, text[:int(end)%len(text)])
	})
}
