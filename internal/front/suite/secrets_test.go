package suite_test

import (
	"bytes"
	"crypto/sha1"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/front/suite"
)

const apiKey = "tr0ub4dor&3"

// worker returns the same project as another process has it, with a test of another name.
func (p *project) worker(test string) *project {
	other := *p
	other.test = test
	other.Folder, _ = suite.OpenFolder(filepath.Dir(p.Path()))
	return &other
}

// types runs a test that does nothing else, and fails.
func (p *project) types(value, where string) {
	test, err := p.Begin("", p.test, p.Settings, os.Getenv)
	if err == nil {
		test.Typed(value, where)
		_, err = test.End(p.Context(), false)
	}
	if err != nil {
		p.Error(err)
	}
}

// clone leaves only what is committed.
func (p *project) clone() {
	if err := os.RemoveAll(filepath.Join(filepath.Dir(p.Path()), "local")); err != nil {
		p.Fatal(err)
	}
}

func (p *project) wantNowhere(texts ...string) {
	p.Helper()
	dir := os.DirFS(filepath.Dir(p.Path()))
	_ = fs.WalkDir(dir, ".", func(path string, _ fs.DirEntry, _ error) error {
		data, _ := fs.ReadFile(dir, path)
		for _, text := range texts {
			if bytes.Contains(bytes.ToLower(data), []byte(text)) {
				p.Errorf("%s holds %s:\n%s", path, text, data)
			}
		}
		return nil
	})
}

func TestAnotherTestsSecretIsNotKept(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	revoke := "Revoke|Key " + apiKey
	page := buttons{revoke, "Revoke|Key public", "Copy " + strings.ToUpper(apiKey) + "|/k?v=" + url.QueryEscape(apiKey)}
	for name, run := range map[string]func(types, sees func()){
		"typed first": func(types, sees func()) { types(); sees() },
		"seen first":  func(types, sees func()) { sees(); types() },
		"at once": func(types, sees func()) {
			var both sync.WaitGroup
			both.Go(types)
			both.Go(sees)
			both.Wait()
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			run(func() { p.worker("types").types(apiKey, "getByLabel('API key')") }, func() { p.click("#a", page, revoke+", cold") })
			hash := fmt.Sprintf("%x", sha1.Sum([]byte("key "+apiKey)))
			p.wantNowhere("tr0ub4dor", hash)
			stored := p.stored()

			p.clone()
			p.click("#a", page, revoke+", hit")
			p.Mode = suite.Frozen
			p.click("#a", buttons{"Revoke|Key public", revoke}, "refused, content_drift")
			p.click("#a", buttons{"Revoke|Backup " + apiKey}, "refused, content_drift")
			if p.stored() != stored {
				t.Error("a hit changed the cache")
			}
			p.Mode = suite.Heal
			p.click("#a", buttons{"Revoke|Key public", revoke}, revoke+", content_drift")
			if strings.Contains(p.stored(), "tr0ub4dor") {
				t.Error(p.stored())
			}
		})
	}
}

func TestASecretInAStepsWords(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	const ann, bob = "Delete|ann@example.test", "Delete|bob@example.test"
	p := newProject(t)
	outcome := p.click("Delete for ann@example.test", buttons{ann, bob}, ann+", cold")
	p.worker("a").types("ann@example.test", "Email")
	p.worker("b").types("bob@example.test", "Email")
	if summary, err := p.Finish(t.Context(), suite.Run{Tests: []suite.Outcome{outcome}, Full: true}, ""); err != nil || summary.Pruned > 0 {
		t.Errorf("%+v, %v", summary, err)
	}
	p.wantNowhere("ann@", "bob@")
	p.clone()
	p.Mode = suite.Frozen
	p.click("Delete for ann@example.test", buttons{ann, bob}, ann+", hit")
	p.click("Delete for ann@example.test", buttons{bob, ann}, ann+", hit")
	p.click("Delete for ann@example.test", buttons{bob}, "refused, content_drift")
	p.click("Delete for Carol", buttons{"Delete|Carol"}, "refused, cold")
	p.wantNowhere("ann@")
}

func TestAShardThatHidASecretWins(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	p := newProject(t)
	p.click("#a", buttons{"Revoke|Key " + apiKey}, "Revoke|Key "+apiKey+", cold")
	plain := p.stored()
	p.worker("types").types(apiKey, "Password")
	for _, shards := range [][2]string{{plain, p.stored()}, {p.stored(), plain}} {
		ours, _ := cachefile.Parse([]byte(shards[0]))
		theirs, _ := cachefile.Parse([]byte(shards[1]))
		conflicts := ours.Merge(theirs)
		if merged, _ := ours.Marshal(); conflicts != nil || string(merged) != p.stored() {
			t.Errorf("%+v\n%s", conflicts, merged)
		}
	}
}

func TestOnlyAChangeMigratesTheCache(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	old := fmt.Sprintf(`{"version": 1, "entries": [{"test": "test", "intent": "#a", "occurrence": 1, "by": "locator",
		"fingerprint": {"role": "button", "name": "Save", "contentHash": "%x"},
		"element": {"tag": "button", "role": "button", "name": "Save", "near": %q, "xpath": "/button[1]"}}]}`, sha1.Sum(nil), apiKey)
	p := newProject(t)
	if err := os.WriteFile(p.Path(), []byte(old), 0o600); err != nil {
		t.Fatal(err)
	}
	p.click("#a", buttons{"Save"}, "Save, hit")
	p.Mode = suite.Frozen
	p.worker("types").types(apiKey, "Password")
	if outcome := p.click("#a", buttons{"Save"}, "Save, hit"); p.stored() != old {
		t.Fatal(p.stored())
	} else if _, err := p.Finish(t.Context(), suite.Run{Tests: []suite.Outcome{outcome}, Full: true}, ""); err != nil || p.stored() != old {
		t.Fatal(err, p.stored())
	}
	p.Mode = suite.Heal
	p.worker("types").types(apiKey, "Password")
	p.click("#a", buttons{"Save"}, "Save, hit")
	if p.wantNowhere("tr0ub4dor"); !strings.Contains(p.stored(), `"version": 2`) {
		t.Error(p.stored())
	}
}

func TestAWordDoesNotStandForASecret(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	p := newProject(t)
	p.worker("types").types("ann@example.test", "Email")
	p.click("#a", buttons{"Delete ann@example.test"}, "Delete ann@example.test, cold")
	p.click("#a", buttons{"Delete ann@example.test"}, "Delete ann@example.test, hit")
	p.click("#a", buttons{"Delete all"}, "refused, name_drift")
}

func TestRowsThatDifferOnlyInASecret(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	const ann, bob = "Delete|ann@example.test", "Delete|bob@example.test"
	for _, order := range []string{"ann bob sees", "sees ann bob", "sees bob ann", "bob sees ann"} {
		p := newProject(t)
		for who := range strings.FieldsSeq(order) {
			if who == "sees" {
				p.click("#a", buttons{ann, bob}, ann+", cold")
			} else {
				p.worker(who).types(who+"@example.test", "Email")
			}
		}
		p.wantNowhere("ann@", "bob@")
		p.clone()
		p.Mode = suite.Frozen
		p.click("#a", buttons{ann, bob}, ann+", hit")
		p.click("#a", buttons{bob, ann}, "refused, content_drift")
		p.click("#a", buttons{"Delete|cy@example.test", ann, bob}, "refused, content_drift")
	}
}

func TestStepsThatDifferOnlyInASecretKeepTheirEntries(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	for _, typings := range [][]string{{"ann@example.test bob@example.test"}, {"bob@example.test", "ann@example.test"}} {
		p := newProject(t)
		p.click("#ann@example.test", buttons{"Archive"}, "Archive, cold")
		p.click("#bob@example.test", buttons{"Delete"}, "Delete, cold")
		for _, value := range typings {
			p.worker("types").types(value, "To")
		}
		p.wantNowhere("ann@", "bob@")
		p.Mode = suite.Frozen
		bob, ann := visit{locator: "#bob@example.test", page: buttons{"Delete"}}, visit{locator: "#ann@example.test", page: buttons{"Archive"}}
		p.want("own own", bob, ann)
		p.want("own own", ann, bob)
	}
}

func TestASecretTypedByABareSelector(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	const phrase = "correct horse battery"
	p := newProject(t)
	p.click("#a", buttons{"Copy|" + phrase}, "Copy|"+phrase+", cold")
	test, err := p.Begin("", "types", p.Settings, os.Getenv)
	if err != nil {
		t.Fatal(err)
	}
	test.Typed(phrase, "form>>#p1")
	step, _ := test.Step(suite.Ask{Intent: "locator('form').locator('#p1')", Locator: true, Selector: []string{"form", "#p1"}})
	if _, err := find(t.Context(), step, buttons{"Password"}); err != nil {
		t.Fatal(err)
	}
	if _, err := test.End(t.Context(), true); err != nil {
		t.Fatal(err)
	}
	p.wantNowhere("horse")
}
