package kdbx

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestAccounts(t *testing.T) {
	describe := func(d *Database) (text string) {
		v := d.Accounts()
		for _, a := range v.Accounts {
			text += fmt.Sprintln(a.Site.Key, a.Identity, a.Others, strings.ReplaceAll(fmt.Sprint(a.IDs), "0", ""))
		}
		for _, skip := range v.Skipped {
			text += fmt.Sprintf("%d %.28s\n", skip.Row, skip.Reason)
		}
		return text
	}
	for d, want := range map[*Database]string{
		open(t, "testdata/keepassxc4.kdbx", fixtureKey): "shop.example ada@example.com [] [1]\nwiki.example ada [docs.example] [2]\n3 it is in the trash\n",
		open(t, holding(t, login(1, "a.example", "ada", "secret")+
			login(2, "a.example", "{REF:U@I:"+id(1)+"}", "{REF:P@I:"+id(1)+"}")+
			login(3, "", "", "", "Notes", "a note")+
			login(4, "androidapp://a", "ada", "x")+
			login(5, "b.example", "{REF:P@I:"+id(1)+"}", "x")+
			login(6, "c.example", "ada", "x")+login(6, "d.example", "ada", "x")+
			"<Group><Name>Papierkorb</Name>"+login(8, "e.example", "ada", "x")+"</Group>"), master): "a.example ada [] [1 2]\n" +
			"3 it has no website\n4 it is an app, not a website\n5 its user name is a placehold\n" +
			"6 it has no UUID of its own; c\n7 it has no UUID of its own; c\n8 it is in the trash\n",
	} {
		if got := describe(d); got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

func TestReferences(t *testing.T) {
	first := "{ref:P@I:" + strings.ToUpper(id(10)) + "}"
	xml := login(10, "a.example", "ada", "old", "Title", "Shop") +
		login(2, "a.example/login", "Ada", first) +
		login(3, "b.example", "ada", "{REF:P@T:shop}!") +
		login(4, "a.example", "bob", "{REF:P@I:"+id(2)+"}")
	for _, c := range []struct {
		rotated []int
		want    string
	}{
		{[]int{10}, "[new[] new[] old![] old[]]"},
		{[]int{10, 2}, "[new[] new[] old![] old[]]"},
		{[]int{2}, "[old[] new[] old![] old[]]"},
		{[]int{3}, "[old[] old[] new[] old[]]"},
	} {
		path := holding(t, xml)
		d := open(t, path, master)
		for _, number := range c.rotated {
			rotate(t, d, id(number), "new")
		}
		if got := stored(t, path); got != c.want {
			t.Errorf("after %v: got %s, want %s", c.rotated, got, c.want)
		}
		if clone, _ := d.doc.entry(id(2)); (clone.get(passwordField) == first) != (c.rotated[0] != 2) {
			t.Errorf("after %v the clone has %s", c.rotated, clone.get(passwordField))
		}
	}
}

func TestReferencesThatFindNoSingleEntry(t *testing.T) {
	d := open(t, holding(t, login(1, "a.example", "ada", "a", "Title", "Old mail")+login(2, "b.example", "ada", "b", "Title", "Mail")+
		login(3, "c.example", "ada", "{REF:P@T:Mail}")+
		login(4, "d.example", "ada", "{REF:P@I:"+id(4)+"}{REF:P@I:"+id(4)+"}")+
		login(5, "e.example", "ada", "{REF:P@I:"+id(9)+"}")+
		login(6, "f.example", "ada", "a{b}{S:c}{S:PIN}", "PIN", "1")), master)
	for i, want := range []string{"unsafe", "unsafe", "", "", "", "a{b}{S:c}1"} {
		got, err := d.Load(t.Context(), id(i+1))
		if errors.Is(err, ErrUnsafeEntry) {
			got.Password = "unsafe"
		}
		if got.Password != want || d.Entries()[i].Unresolved != (want == "") {
			t.Errorf("entry %d: got %q, %v", i+1, got, err)
		}
	}
}

func TestEnsure(t *testing.T) {
	path := holding(t, login(1, "https://www.a.example/login", "Ada", "a")+
		login(2, "b.example/acme/login", "ada", "b")+login(3, "b.example/globex/login", "ada", "b")+
		login(4, "c.example/acme", "ada", "c")+
		login(5, "d.example", "ada", "d")+login(6, "d.example", "ada", "d", "Pending password 1 (surefoot)", "p")+
		"<Group><Name>Recycle Bin</Name>"+login(7, "e.example", "ada", "e")+"</Group>")
	d, before := open(t, path, master), read(t, path)
	for _, c := range []struct{ url, user, password, want string }{
		{"a.example", "ada", "other", id(1)},
		{"a.example", "bob", "", "new"},
		{"a.example:8443", "ada", "", "new"},
		{"b.example/globex/forgot-password", "ada", "", id(3)},
		{"b.example/initech/login", "ada", "", "new"},
		{"b.example", "ada", "", "ambiguous"},
		{"c.example", "ada", "", id(4)},
		{"c.example", "ada", "other", "new"},
		{"d.example", "ada", "", id(6)},
		{"e.example", "ada", "", "new"},
	} {
		got, err := d.Ensure("Title", c.url, c.user, c.password)
		if again, _ := d.Ensure("Title", c.url, c.user, c.password); again != got {
			t.Errorf("%v: a second call gives another id", c)
		}
		if loaded, _ := d.Load(t.Context(), got); errors.Is(err, ErrAmbiguous) {
			got = "ambiguous"
		} else if d.doc.index().byID[got] == nil && loaded.Password == c.password && got != "" {
			got = "new"
		}
		if got != c.want {
			t.Errorf("%v: got %s, %v", c, got, err)
		}
	}
	if !bytes.Equal(read(t, path), before) {
		t.Error("the file was written")
	}
	added, _ := d.Ensure("F", "f.example", "ada", "f")
	check(t, d.AddPending(t.Context(), added, "new"))
	if got := stored(t, path); got != "[a[] b[] b[] c[] d[] d[p] f[new] e[]]" {
		t.Errorf("only the changed entry should be added: %s", got)
	}
}

func TestHistoryAndExpiry(t *testing.T) {
	expiring := func(number int, year string) string {
		return strings.Replace(login(number, "a.example", year, "old"), "</Entry>",
			"<Times><ExpiryTime>"+year+"-01-01T00:00:00Z</ExpiryTime><Expires>True</Expires></Times></Entry>", 1)
	}
	path := holding(t, expiring(1, "2001")+expiring(2, "2999"))
	edit(t, path, func(doc *document) { doc.xml.FindElement("//Meta").CreateElement("HistoryMaxItems").SetText("0") })
	d := open(t, path, master)
	for number, want := range map[int]string{1: "False", 2: "True"} {
		rotate(t, d, id(number), "new")
		rotate(t, d, id(number), "newer")
		e, _ := open(t, path, master).doc.entry(id(number))
		history := e.FindElements("History/Entry")
		if len(history) != 2 || (entry{history[0]}).get(passwordField) != "old" || e.FindElement("Times/Expires").Text() != want ||
			!(entry{history[1]}).modified().After(entry{history[0]}.modified()) || len(e.FindElements(".//Value[@Protected='True']")) != 4 {
			t.Errorf("the entry is %s", xmlOf(e.Element))
		}
	}
}

func TestTOTP(t *testing.T) {
	const start = "otpauth://totp/account?algorithm="
	for want, fields := range map[string][]string{
		"":                             nil,
		"otpauth://totp/a?secret=MFRA": {"otp", "otpauth://totp/a?secret=MFRA"},
		start + "SHA256&digits=8&period=30&secret=MFRA":             {"otp", "key=MFRA%3d&amp;size=8&amp;otpHashMode=Sha256"},
		start + "SHA1&digits=7&period=60&secret=MFRA":               {"TOTP Seed", "mf ra", "TOTP Settings", "60;7"},
		start + "SHA1&digits=5&encoder=steam&period=30&secret=MFRA": {"TOTP Seed", "MFRA", "TOTP Settings", "30;S"},
		start + "SHA512&digits=6&period=30&secret=MFRA":             {"TimeOtp-Secret-Base32", "MFRA", "TimeOtp-Algorithm", "HMAC-SHA-512"},
		start + "SHA1&digits=6&period=20&secret=MFRA":               {"TimeOtp-Secret-Hex", "61 62", "TimeOtp-Period", "20"},
	} {
		if got, err := open(t, holding(t, login(1, "", "", "", fields...)), master).Load(t.Context(), id(1)); got.TOTP != want {
			t.Errorf("%v: got %s, %v", fields, got.TOTP, err)
		}
	}
}
