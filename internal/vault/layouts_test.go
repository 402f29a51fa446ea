package vault_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/vault"
)

const (
	live       = "https://a.example/ ada@x.test"
	unresolved = "its user name is a placeholder or a reference that the export does not resolve; put the name itself there"
)

type exports map[string]struct{ text, want string }

func (cases exports) check(t *testing.T) {
	for name, c := range cases {
		if got := read(t, c.text); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestDeletedAccountsAreSkipped(t *testing.T) {
	const login = `"type": 1, "login": {"uris": [{"uri": "a.example"}], "username": "ada@x.test"}`
	exports{
		"Bitwarden CSV": {"name,archivedDate,deletedDate,login_uri,login_username\nA,,,a.example,ada@x.test\nB,2025-01-02T03:04:05Z,,b.example,ada\nC,,1/2/25,c.example,ada",
			"[2] " + live + "; 3 B: it is archived; 4 C: it is in the trash"},
		"Bitwarden JSON": {`{"items": [{"archivedDate": null, "fields": [{"type": 1, "value": "hunter2"}], ` + login + `}, {"name": "B", "archivedDate": "2025-01-02T03:04:05Z", ` + login + `}]}`,
			"[1] " + live + "; 2 B: it is archived"},
		"a German spreadsheet": {"Title;Url;Username;Archived\nA;a.example;ada@x.test;FALSCH\nB;b.example;ada;WAHR", "[2] " + live + "; 3 B: it is archived"},
		"a bin in Latin-1": {"Group,Title,Username,URL\nRoot/Papierkorb-Hersteller,A,ada@x.test,a.example\nRoot/Pr\xfcgikast,B,ada,b.example",
			"[2] " + live + "; 3 B: its group is not UTF-8, and may be the trash; save the file as CSV UTF-8"},
	}.check(t)
	for _, group := range []string{"Racine/Corbeille", "Корень/Корзина/Старое", "ルート/ゴミ箱", "Root/ko\u0073\u030c", `Base\Papelera de reciclaje`, "Root/סל־מחזור", "Recycle Bin"} {
		if got := read(t, "Group,Title,Username,Password,URL\n"+group+",B,ada,hunter2,b.example"); got != "2 B: it is in the trash" {
			t.Errorf("%s: got %s", group, got)
		}
	}
}

func TestPlaceholdersAreResolvedOrSkipped(t *testing.T) {
	const head = "UUID,Title,Username,Password,URL\n00ff,My mail,ada@x.test,hunter2,a.example\n"
	for cells, want := range map[string]string{
		"B,{REF:U@T:my mail},,b.example":       "[3] https://b.example/ ada@x.test",
		"B,{ref:u@i:00FF},,b.example":          "[3] https://b.example/ ada@x.test",
		"B,bob,,{REF:A@T:My mail}":             "[3] https://a.example/ bob",
		"bob,{TITLE}@x.test,,b.example":        "[3] https://b.example/ bob@x.test",
		"B,bob,,b.example/?u={USERNAME}":       "[3] https://b.example/ bob",
		"B,{REF:U@I:0123},,b.example":          "3 B: " + unresolved,
		"B,{REF:P@I:00FF},,b.example":          "3 B: " + unresolved,
		"B,{REF:U@T:B},,b.example":             "3 B: " + unresolved,
		"My mail,{REF:U@T:My mail},,b.example": "3 My mail: " + unresolved,
		"B,{PASSWORD},hunter2,b.example":       "3 B: " + unresolved,
		"B,{S:Work}@x.test,,b.example":         "3 B: " + unresolved,
		"B,%USERNAME%,,b.example":              "3 B: " + unresolved,
		"B,${email},,b.example":                "3 B: " + unresolved,

		"{REF:T@P:hunter2},{REF:U@P:hunter2},,b.example": "3 b.example: " + unresolved,
		"B,bob,,b.example/{S:Team}/login":                "3 B: its website holds a placeholder or a reference that the export does not resolve; put the address itself there",
	} {
		if got := read(t, head+","+cells); got != "[2] "+live+"; "+want {
			t.Errorf("%s: got %s", cells, got)
		}
	}
}

func TestKeeperRoboFormAndEnpass(t *testing.T) {
	exports{
		"Keeper CSV": {`"Work","A","ada@x.test","hunter2","https://a.example","one` + "\nurl,username\n" + `two","","Website","https://z.example","Email","z@x.test"` + "\n" +
			`"","b.example","","hunter2","","",""` + "\n" + `"","bob@x.test","","hunter2.example","","",""` + "\n" + `"","C","cy","hunter2","c.example","",""`,
			"[1] " + live + "; [6] https://c.example/ cy; 4 : it has no website; 5 : it has no website"},
		"Keeper with names only": {",A,ada,hunter2,https://a.example,,", "[1] https://a.example/ ada"},
		"Keeper with a header":   {"Folder,Title,Login,Password,Website Address,Notes,Shared Folder,Custom Fields\n,A,ada@x.test,hunter2,a.example,,,PIN,hunter2", "[2] " + live},
		"Keeper JSON": {`{"shared_folders": [], "records": [{"title": "A", "$type": "login", "login": "ada@x.test", "password": "hunter2", "login_url": "https://a.example"},
			{"title": "B", "custom_fields": {"$url::1": "b.example", "$email::1": "bob@x.test", "$secret::1": "hunter2"}}, {"title": "N", "$type": "encryptedNotes"}]}`,
			"[1] " + live + "; [2] https://b.example/ bob@x.test; 3 N: it is a note"},
		"RoboForm": {"Name,Url,Login,Pwd,Note,Folder,Rf_fields\nA,a.example,ada@x.test,hunter2,,/,Password$:pwd:hunter2,x:txt:y\nB,b.example,,hunter2,,/,login:pwd:hunter2,User ID$:txt:bob",
			"[2] " + live + "; [3] https://b.example/ bob"},
		"newer RoboForm": {"Name,Url,MatchUrl,Login,Pwd,Note,Folder,RfFieldsV2\nA,,https://a.example,,hunter2,,,\"Password$,,,pwd,hunter2\",\"Email,,,txt,ada@x.test\"\nB,b.example,,'@bob,hunter2,,",
			"[2] " + live + "; [3] https://b.example/ @bob"},
		"Enpass CSV": {"Bare,Username,al,Website,\nA,Username,ada,E-mail,ada@x.test,*Password,hunter2,Website,https://a.example,hunter2\n" +
			"B,*Passwort,hunter2,Webseite,b.example,*Login,hunter2,Benutzername,bob\nNote,hunter2",
			"[2] " + live + "; [3] https://b.example/ bob; 1 Bare: it has no website; 4 : it has no website"},
		"a header like Enpass's labels": {"id,url,added,username\n1,a.example,today,ada@x.test", "[2] " + live},
		"Enpass JSON": {`{"items": [{"title": "A", "category": "login", "archived": 0, "trashed": 0, "fields": [{"type": "email", "value": "old@x.test", "deleted": 1},
			{"type": "username", "value": "ada"}, {"type": "email", "value": "ada@x.test", "sensitive": 0}, {"type": "password", "value": "hunter2"}, {"type": "url", "value": "a.example"}]},
			{"title": "B", "archived": 1}, {"title": "C", "trashed": 1}, {"title": "N", "category": "note"}]}`,
			"[1] " + live + "; 2 B: it is archived; 3 C: it is in the trash; 4 N: it is a note"},
	}.check(t)
}

// read fails the test if the password comes out.
func TestUnknownLayoutsShowNoPassword(t *testing.T) {
	for _, text := range []string{
		",A,hunter2,ada@x.test,https://a.example,,", ",A,hunter2,ada,https://a.example,,", "ada@x.test,A,hunter2,Note 1,https://a.example,,",
		"A,ada@x.test,hunter2,Note 1,https://a.example,,",
		"a.example,,hunter2", "a.example,hunter2", "a.example\thunter2", "a.example My-hunter2!", "a.example p@hunter2", "ada@x.test,hunter2.pass",
		"a.example ada hunter2\nb.example hunter2", "hunter2.example,ada@x.test,a.example", "A,a.example,ada\n,,hunter2.example\n,bob@x.test,hunter2.example",
		"login,website,https://a.example,ada@x.test\nhunter2,a.example,,", "a.example\nada\nhunter2.pass", "a.example,ada@x.test;hunter2",
	} {
		read(t, text)
	}
}

func TestBrokenTextIsNoIdentity(t *testing.T) {
	const broken = "1 a.example: its user name is not UTF-8; save the file as CSV UTF-8"
	item := func(name string) string {
		return `{"items": [{"login": {"uris": [{"uri": "a.example"}], "username": "` + name + `@x.test"}}]}`
	}
	exports{
		"Latin-1 in JSON":  {item("zo\xeb"), broken},
		"a lone surrogate": {item(`zo\ud83d`), broken},
		"a list":           {"a.example zo\xeb@x.test", broken},
		"UTF-16":           {"\xff\xfe" + strings.Join(strings.Split("a.example z", ""), "\x00") + "\x00\x3d\xd8", broken},
		"a path":           {"url,username\na.example/caf\xe9,ada", "2 : its website is not UTF-8; save the file as CSV UTF-8"},
	}.check(t)
}

func TestTooManyRowsAreRefusedBeforeAnyIsKept(t *testing.T) {
	const over = 1_000_001
	for name, text := range map[string]string{
		"CSV":    "url,username\n" + strings.Repeat("a.example,a@x.test\n", over),
		"list":   strings.Repeat("a.example a@x.test\n", over),
		"JSON":   `{"items": [` + strings.Repeat(`{"name": "a"},`, over-1) + "{}]}",
		"Keeper": strings.Repeat(",,a@x.test,p,a.example,\n", over),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := vault.Read(strings.NewReader(text), "")
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), "limit of 1000000 rows") || used > 5*uint64(len(text)) {
			t.Errorf("%s: got %v, with %d bytes allocated for %d", name, err, used, len(text))
		}
	}
}
