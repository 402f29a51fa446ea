package redact_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/front/suite/redact"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

func TestWhatIsASecret(t *testing.T) {
	password, note := &snapshot.Element{Type: "password"}, &snapshot.Element{Name: "Note"}
	for _, c := range []struct {
		value string
		field *snapshot.Element
		want  string
	}{
		{"swordfish", password, "swordfish"},
		{"correct horse battery", password, "correct horse battery"},
		{"4711", &snapshot.Element{Name: "PIN"}, "4711"},
		{"admin", password, ""},
		{"password", password, ""},
		{"ann@example.test", note, "ann@example.test"},
		{"4242 4242 4242 4242", note, "4242 4242 4242 4242"},
		{"My key is sk_test_4eC39HqLyjWD.", note, "sk_test_4eC39HqLyjWD"},
		{"S3cr3t!pw", note, "S3cr3t!pw"},
		{"secret-zebra", note, "secret-zebra"},
		{"hunter2", nil, "hunter2"},
		{"plainword", note, "plainword"},
		{"production", note, ""},
		{"Buy milk", nil, ""},
		{"INV-2024-000123", note, ""},
		{"report_final.pdf", note, ""},
		{"test_collection", note, ""},
		{"Invoice1002", note, ""},
		{"Invoice1002", nil, "Invoice1002"},
		{"Nightly build", &snapshot.Element{Name: "Token name"}, ""},
		{"Nightly build", &snapshot.Element{Name: "Token"}, "Nightly build"},
		{"sk_live_abcdef123456", note, "sk_live_abcdef123456"},
		{"INV-1002", note, ""},
		{"2030-01-31T09:00", note, ""},
		{"https://example.test/docs/2", note, ""},
	} {
		typing := redact.Typing{Value: c.value, Where: "#a", Field: c.field}
		if got := strings.Join(typing.Secrets([]string{"APP_TOKEN=plainword", "NODE_ENV=production"}), "|"); got != c.want {
			t.Errorf("%q: got %q, want %q", c.value, got, c.want)
		}
	}
}

func TestText(t *testing.T) {
	secrets := []string{"p@ss w0rd!", "ann@example.test", "4711", "it's m1ne", "secret_1", "sk_test_4eC39HqLyjWDarjtT1zdp7dc", "one two three four five six seven"}
	set := redact.NewSet([]byte("key"))
	for _, secret := range secrets {
		set.Add(secret)
	}
	for text, want := range map[string]string{
		"İ P@SS W0RD! ok": "İ _ ok",
		"/a?p=p%40ss+w0rd%21&u=%20ann%40example.test": "/a?p=_&u=%20_",
		"é __SECRET_1__ __TYPED_4711__":               "é __SECRET_1__ __TYPED_4711__",
		`getByText(/\bann@example\.test$/)`:           `getByText(/\b_$/)`,
		`has="text=/ann@example\\.test/"`:             `has="text=/_/"`,
		`/ann\x40example\.test/ \`:                    `/_/ \`,
		`getByText('it\'s m1ne')`:                     `getByText('_')`,
		"ann@example.testAdmin":                       "_Admin",
		"joann@example.test 147110 4711":              "joann@example.test 147110 _",
		"Keysk_test_4eC39HqLyjWDarj… Copy":            "Key_ Copy",
		"…LyjWDarjtT1zdp7dc":                          "_",
		"'sk_test_4eC39HqLyjWDarjtT1zdp7dc'":          "'_'",
		"Note one two three four five six":            "Note _ _",
		"/u/YW5uQGV4YW1wbGUudGVzdA":                   "/u/_",
	} {
		hider := redact.Hider{Set: set, Only: redact.Mentions(secrets)}
		if got := strings.ReplaceAll(hider.Text(text), "__SECRET__", "_"); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestACopyOfTheFolderConfirmsNoGuess(t *testing.T) {
	useHome := func(dir string) {
		for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
			t.Setenv(name, dir)
		}
	}
	useHome(t.TempDir())
	shared := redact.Shared{Dir: t.TempDir()}
	keeps := func() bool {
		return shared.Update(t.Context(), []string{"hunter2"}, func(*redact.Set, []string) {}) == nil && shared.Read().Has("hunter2")
	}
	if !keeps() {
		t.Error("the secret is not known to the next worker")
	}
	if useHome(t.TempDir()); shared.Read().Has("hunter2") {
		t.Error("it is known without the key")
	}

	noFolder := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(noFolder, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", t.TempDir())
	if useHome(noFolder); !keeps() {
		t.Error("it is not kept for a user with no home")
	}
}
