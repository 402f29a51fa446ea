package vault_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/surefoot/surefoot/internal/vault"
)

// Every password in these tests holds this word.
const password = "hunter2"

const unsure = "it could hold a password; give the file a header with url and username"

// read returns a vault as one line, or its error.
func read(t interface{ Errorf(string, ...any) }, text string) string {
	v, err := vault.Read(strings.NewReader(text), "")
	if all := fmt.Sprintf("%+v %v", v, err); strings.Contains(all, password) {
		t.Errorf("a password came out: %s", all)
	}
	if err != nil {
		return "error: " + err.Error()
	}
	return describe(v)
}

func describe(v *vault.Vault) string {
	var parts []string
	for _, a := range v.Accounts {
		parts = append(parts, fmt.Sprint(a.Rows, " ", a.Site.Entry, " ", a.Identity))
	}
	for _, s := range v.Skipped {
		parts = append(parts, fmt.Sprintf("%d %s: %s", s.Row, s.Title, s.Reason))
	}
	return strings.Join(parts, "; ")
}

func zipped(flags uint16, namesAndTexts ...string) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for i := 0; i < len(namesAndTexts); i += 2 {
		w, _ := archive.CreateHeader(&zip.FileHeader{Name: namesAndTexts[i], Method: zip.Deflate, Flags: flags})
		_, _ = io.WriteString(w, namesAndTexts[i+1])
	}
	archive.Close()
	return data.String()
}

const proton = `{"encrypted": false, "vaults": {"x": {"name": "Mine", "items": [
 {"state": 1, "data": {"type": "login", "metadata": {"name": "A"}, "content": {"itemUsername": "ada", "itemEmail": "ada@x.test", "password": "hunter2", "urls": ["https://a.example/"]}}},
 {"state": 2, "data": {"type": "login", "metadata": {"name": "Old"}, "content": {"itemUsername": "ada", "urls": ["https://b.example/"]}}}]},
 "y": {"items": [{"state": 1, "data": {"type": "note", "metadata": {"name": "N", "note": "hunter2"}, "content": {}}}]}}}`

func TestExports(t *testing.T) {
	const ada = "https://a.example/ ada@x.test"
	for name, c := range map[string]struct{ text, want string }{
		"Bitwarden CSV": {"folder,favorite,type,name,notes,fields,reprompt,login_uri,login_username,login_password,login_totp\n" +
			`,,login,A,,,0,"androidapp://com.a,https://a.example,https://b.example",ada@x.test,hunter2,` + "\n,,note,Safe,\"hunter2\nhunter2\",,0,,,,\n",
			"[2] " + ada + "; 3 Safe: it is a note"},
		"Bitwarden JSON": {`{"encrypted": false, "folders": [], "items": [{"type": 1, "name": "A", "login": {"uris": [{"match": null, "uri": "a.example"}], "username": "ada@x.test", "password": "hunter2"}},
			{"type": 2, "name": "Safe", "notes": "hunter2"}, {"type": 3, "name": "Visa"}, {"type": 1, "name": "Bare", "login": {"uris": null, "username": null}}, "hunter2"]}`,
			"[1] " + ada + "; 2 Safe: it is a note; 3 Visa: it is not a login; 4 Bare: it has no website; 5 : it is not an item of a known form"},
		"1Password CSV": {"Title,Url,Username,Password,OTPAuth,Favorite,Archived,Tags,Notes\nA,a.example,ada@x.test,hunter2,,false,false,,\nOld,b.example,ada,hunter2,,false,true,,\n",
			"[2] " + ada + "; 3 Old: it is archived"},
		"1PUX": {zipped(0, "files/data.json", "hunter2", "export.data", `{"accounts": [{"attrs": {}, "vaults": [{"items": [
			{"state": "active", "categoryUuid": "001", "overview": {"title": "A", "url": "", "urls": [{"url": "https://a.example"}]},
			 "details": {"loginFields": [{"value": "hunter2", "designation": "password"}, {"value": "ada@x.test", "designation": "username"}]}},
			{"state": "archived", "categoryUuid": "001", "overview": {"title": "Old"}}]}]}]}`), "[1] " + ada + "; 2 Old: it is archived"},
		"Chrome": {"name,url,username,password,note\na,https://a.example/,ada@x.test,hunter2\napp,android://aGFzaA==@com.a/,ada,hunter2,\n",
			"[2] " + ada + "; 3 app: it is an app, not a website"},
		"Firefox": {`"url","username","password","httpRealm"` + "\n" + `"https://a.example","ada@x.test","hunter2",` + "\n" + `"chrome://FirefoxAccounts","1","hunter2",` + "\n" + `"https://b.example","","hunter2",`,
			"[2] " + ada + "; 3 : it is the browser's own account; 4 b.example: it has no user name"},
		"old Firefox": {"hostname,username,password\nhttps://a.example,ada@x.test,hunter2", "[2] " + ada},
		"Safari":      {"Title,URL,Username,Password,Notes,OTPAuth\nA,https://a.example/,ada@x.test,hunter2,,otpauth://totp/?secret=hunter2", "[2] " + ada},
		"LastPass": {"url,username,password,totp,extra,name,grouping,fav\nhttps://a.example,ada@x.test,hun\"ter2,,,A,,0\nhttp://sn,,,,hunter2,Safe,,0\nhttp://,ada,hunter2,,,None,,0",
			"[2] " + ada + "; 3 Safe: it is a note; 4 None: it has no website"},
		"KeePassXC": {"Group,Title,Username,Password,URL,Notes\nRoot,A,ada@x.test,hunter2,a.example,\nRoot/Recycle Bin,Old,ada,hunter2,b.example,\nRoot,Box,ada,hunter2,ssh://b.example,",
			"[2] " + ada + "; 3 Old: it is in the trash; 4 Box: its address is not a website's"},
		"Dashlane": {zipped(0, "securenotes.csv", "title,note\nx,hunter2", "credentials.csv", "username,username2,username3,title,password,note,url\nada,ada@x.test,,A,hunter2,,https://a.example"), "[2] " + ada},
		"Proton CSV": {"type,name,url,email,username,password\nlogin,A,\"https://a.example/, https://b.example/\",ada@x.test,ada,hunter2\nalias,Hide,,h@x.test,,\nlogin,C,https://c.example/,,ada,hunter2",
			"[2] " + ada + "; [4] https://c.example/ ada; 3 Hide: it is not a login"},
		"Proton JSON": {proton, "[1] " + ada + "; 2 Old: it is in the trash; 3 N: it is a note"},
		"Proton zip":  {zipped(0, "Proton Pass/data.json", proton), "[1] " + ada + "; 2 Old: it is in the trash; 3 N: it is a note"},
		"list": {"My accounts\n# comment\na.example ada@x.test # mine\n\nADA@x.test, https://www.a.example/?next=/in\nb.example;Ada L\nc.example ada42\nd.example ada@x.test:hunter2\ne.example\nhunter2",
			"[3 5] " + ada + "; [6] https://b.example/ Ada L; [7] https://c.example/ ada42; 1 : its website is not a well-formed address; " +
				"8 d.example: " + unsure + "; 9 e.example: it has no user name; 10 : its website is not a well-formed address"},
		"list with a header": {"Site\tIdentity\na.example\tada@x.test", "[2] " + ada},
		"secrets in URLs": {"url,username\nhttps://ada:hunter2@a.example/in;s=hunter2?pw=hunter2#pw=hunter2,a\nhttps://b.example/confirm/0123456789abcdef0123456789,a\nhttp://c.example:81/_/#/login?x=hunter2,a",
			"[2] https://a.example/in a; [3] https://b.example/ a; [4] http://c.example:81/_/#/login a"},
		"slipped cells": {"name,url,password,username\nA,a.example,my,hunter2,ada\na.example,hunter2\n\"B,b.example,hunter2,ada",
			"2 : it has more cells than the header; 3 : it has fewer cells than the header; 4 : it has fewer cells than the header"},
		"not UTF-8": {"name,url,username\nCaf\xe9,a.example,ada@x.test\nB,b.example,zo\xeb", "[2] " + ada + "; 3 B: its user name is not UTF-8; save the file as CSV UTF-8"},
	} {
		if got := read(t, c.text); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestAsPeopleSaveIt(t *testing.T) {
	const clean = "name,url,username,password,note\nA,a.example,zoë@x.test,hunter2,\"one\n\"\"two\"\"\"\nB,b.example,bob,hunter2,\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	for name, c := range map[string]struct {
		text          string
		first, second int
	}{
		"clean":       {clean, 2, 4},
		"semicolons":  {strings.ReplaceAll(clean, ",", ";"), 2, 4},
		"Windows":     {"\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"), 2, 4},
		"old Mac":     {strings.Replace(clean, "\n", "\r", 1), 2, 4},
		"UTF-16":      {wide, 2, 4},
		"header case": {strings.Replace(clean, "name,url,username", `"NAME", Url ,User Name`, 1), 2, 4},
		"title rows":  {"sep=,\nMy \"vault,,,,\n,,,,\n" + clean, 5, 7},
		"empty rows":  {strings.Replace(clean, "\nB,", "\n\n,,,,\n \nB,", 1) + ",,,,\n", 2, 7},
		"joined":      {strings.Replace(clean, "\nB,", "\nname,url,username,password,note\nB,", 1), 2, 5},
		"padded":      {strings.ReplaceAll(clean, ",", ", "), 2, 4},
	} {
		if got, want := read(t, c.text), fmt.Sprintf("[%d] https://a.example/ zoë@x.test; [%d] https://b.example/ bob", c.first, c.second); got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{`{"encrypted": true, "passwordProtected": true, "data": "hunter2"}`, "it is encrypted, and surefoot never asks for an export's password; export it again"},
		{"-----BEGIN PGP MESSAGE-----\nhunter2", "not PGP"},
		{zipped(0, "Proton Pass/data.pgp", "hunter2"), "not PGP"},
		{zipped(1, "vault.csv", "hunter2"), "it is encrypted"},
		{"\x03\xd9\xa2\x9a\x67\xfb\x4b\xb5", "in KeePassXC"},
		{"\x01\x00\x02", "it is not text"},
		{zipped(0, "[Content_Types].xml", ""), "save it as CSV"},
		{zipped(0, "a.csv", "", "b.csv", ""), "no single export"},
		{zipped(0, "a.csv", "url,username")[:40], "damaged"},
		{zipped(0, "a.csv", strings.Repeat("\n", vault.MaxSize+1)), "limit of 128 MiB"},
		{" \n", "it is empty"},
		{"Webseite;Passwort\na.example;hunter2", "name them url and username"},
		{"a.example,ada,hunter2", "neither a known export nor a list"},
		{"url,username,password\na.example,ada,\"hunter2\nb.example,bob,hunter2", "line 2 opens a quote"},
		{"{\"items\": [\n{\"login\": {\"password\": hunter2}}]}", "at line 2"},
		{`{"items": [{"name": "hunter2`, "cut short"},
		{`{"passwords": ["hunter2"]}`, "no export of"},
		{`{"a":` + strings.Repeat("[", 40), "nested deeper"},
		{strings.Repeat(",", 2<<20), "line 1 is longer"},
	} {
		if got := read(t, c.text); !strings.HasPrefix(got, "error") || !strings.Contains(got, c.want) {
			t.Errorf("%.40q: got %s, want %s", c.text, got, c.want)
		}
	}
}

// Whatever a password holds, and wherever the file is cut, the password stays in it.
func TestNoPasswordComesOut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := "name,url,username,password,note\n"
		for i := range 4 {
			secret := rapid.StringOfN(rapid.RuneFrom([]rune("\",;\n\t x")), 0, 4, -1).Draw(t, "odd") + password
			text += fmt.Sprintf("N,s%d.example,ada,\"%s\",\n", i, strings.ReplaceAll(secret, `"`, `""`))
		}
		if got := read(t, text); strings.Count(got, " ada") != 4 {
			t.Errorf("got %s", got)
		}
		read(t, text[:rapid.IntRange(0, len(text)).Draw(t, "end")])
	})
}

func TestNarrow(t *testing.T) {
	narrow := func(only, except []string) string {
		v, err := vault.Read(strings.NewReader("a.example\nid.a.example:8443 b\nba.example c\na.example me@x.test"), "me@x.test")
		if err == nil {
			err = v.Narrow(only, except)
		}
		if err != nil {
			return err.Error()
		}
		return describe(v)
	}
	if got := narrow([]string{"www.a.example"}, []string{"id.a.example"}); got != "[1 4] https://a.example/ me@x.test; 2 id.a.example:8443: the list of sites to leave out names it; 3 ba.example: the list of sites to include does not name it" {
		t.Error(got)
	}
	if got := narrow(nil, []string{"typo.example"}); got != "the list of sites to leave out: the vault has no account at typo.example; check the spelling" {
		t.Error(got)
	}
}

func TestTenantsAreNotMerged(t *testing.T) {
	got := read(t, "url,username\nhttps://a.example/elm/login,u\nhttps://a.example/oak/login,u\nhttps://a.example/oak/login/?next=/x,u\n"+
		"https://a.example/?tenant=elm&pw=hunter2,u\nhttps://a.example/#/in?org=oak,u\nhttps://b.example/?c=1,u\nhttps://b.example/?c=2,u")
	const want = "[2] https://a.example/elm/login u; [3 4] https://a.example/oak/login u; [5] https://a.example/?tenant=elm u; " +
		"[6] https://a.example/#/in?org=oak u; [7] https://b.example/ u; 8 b.example: it differs from row 7"
	if !strings.HasPrefix(got, want) {
		t.Errorf("got %s", got)
	}
}
