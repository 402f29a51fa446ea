package compat_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/compat"
	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/audit"
	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/flow/history"
	"github.com/surefoot/surefoot/internal/flow/jsondoc"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/front/suite"
	"github.com/surefoot/surefoot/internal/jobs/flows"
	"github.com/surefoot/surefoot/internal/jobs/scout"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/store"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// A sample stands for what a user has on disk, so it is never mended to fit.
func TestSamplesAreAsTheyWereWritten(t *testing.T) {
	var lines []string
	samples := os.DirFS("testdata/samples")
	check(t, fs.WalkDir(samples, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			lines = append(lines, fmt.Sprintf("%s %.8x", path, sha256.Sum256(read(t, "testdata/samples", path))))
		}
		return err
	}))
	hold(t, "samples", lines)
}

// Whoever adds a field to a format adds a sample that has it.
func TestEveryStoredFieldHasASample(t *testing.T) {
	for pattern, format := range map[string]reflect.Type{
		"data/action-caches/*":          reflect.TypeFor[script.File](),
		"data/[fr]*s/*.json":            reflect.TypeFor[playbook.Playbook](),
		"data/service-annotations.json": reflect.TypeFor[annotation.Annotation](),
		"data/cache.log":                reflect.TypeFor[report.Decision](),
		"data/server/audit.log":         reflect.TypeFor[audit.Entry](),
		"data/history/*":                reflect.TypeFor[history.Run](),
		"suite/cache.json":              reflect.TypeFor[cachefile.File](),
	} {
		var all []byte
		for _, path := range compat.Samples(t, pattern) {
			all = append(all, read(t, path)...)
		}
		eachField("", format, func(path, name string, _ reflect.Type) {
			if !bytes.Contains(all, []byte(`"`+name+`":`)) {
				t.Errorf("no sample of %s has %s; see go doc ./internal/compat", pattern, path)
			}
		})
	}
}

// eachField visits the fields of a type's JSON at every depth, but for those of an element that are never stored.
func eachField(path string, of reflect.Type, visit func(path, name string, of reflect.Type)) {
	switch of.Kind() {
	case reflect.Pointer:
		eachField(path, of.Elem(), visit)
	case reflect.Slice:
		eachField(path+"[]", of.Elem(), visit)
	case reflect.Struct:
		for field := range of.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
				visit(path+"."+name, name, field.Type)
				eachField(path+"."+name, field.Type, visit)
			} else if field.Anonymous && field.Type != reflect.TypeFor[snapshot.Live]() {
				eachField(path, field.Type, visit)
			}
		}
	}
}

func TestDataFolders(t *testing.T) {
	for _, folder := range compat.Samples(t, "data") {
		files, err := store.Open(copyOf(t, folder))
		check(t, err)
		holds(t, files, folder)
	}
	files, err := store.Open(copyOf(t, first+"/data"))
	check(t, err)
	findsByHash(t, files)
}

// holds checks that a store gives back all that is in a data folder.
func holds(t *testing.T, s storetype.Movable, folder string) {
	ctx := t.Context()
	each := func(pattern string, open func(path string, stored []byte) (any, error)) {
		paths, _ := filepath.Glob(filepath.Join(folder, pattern))
		for _, path := range paths {
			opened, err := open(path, read(t, path))
			check(t, err)
			compat.Whole(t, path, read(t, path), opened)
		}
	}
	siteOf := func(stored []byte) string {
		var document struct{ Domain, DomainKey string }
		check(t, json.Unmarshal(stored, &document))
		return document.Domain + document.DomainKey
	}
	each("action-caches/*", func(_ string, stored []byte) (any, error) {
		file, err := s.Get(ctx, siteOf(stored))
		if file == nil {
			return nil, err
		}
		for _, one := range file.Scripts {
			check(t, one.Runnable())
		}
		return file, err
	})
	each("reset-playbooks/*", func(_ string, stored []byte) (any, error) { return s.Playbook(ctx, siteOf(stored)) })
	each("flows/*", func(path string, _ []byte) (any, error) {
		return flows.Load(ctx, s, strings.TrimSuffix(filepath.Base(path), ".json"))
	})
	each("service-annotations.json", func(string, []byte) (any, error) {
		sites, err := s.Annotations(ctx)
		return map[string]any{"version": 1, "sites": sites}, err
	})
	each("trash/*/*", func(path string, stored []byte) (any, error) {
		var file script.File
		check(t, json.Unmarshal(stored, &file))
		gone := file.Scripts[0]
		trash, err := s.Trash(ctx, file.Domain)
		check(t, err)
		at := slices.IndexFunc(trash, func(one script.Trashed) bool { return one.Script.ID == gone.ID })
		if at < 0 {
			return nil, fmt.Errorf("%s is not in the trash", path)
		}
		// A restore decides anew which script is golden.
		file.Scripts[0] = trash[at].Script
		file.Scripts[0].Type = gone.Type
		return file, nil
	})
	each("commits/*.json", func(path string, stored []byte) (any, error) {
		journal, err := s.Journal(ctx)
		record := journal.Records[strings.TrimSuffix(filepath.Base(path), ".json")]
		// A database hands a time over as an age, which the round trip adds to.
		var was storetype.Record
		if check(t, json.Unmarshal(stored, &was)); record.Time.Sub(was.Time).Abs() < time.Minute {
			record.Time = was.Time
		}
		return record, err
	})
	var decisions []report.Decision
	_, err := s.ReadLog(ctx, func(d report.Decision) { decisions = append(decisions, d) })
	check(t, err)
	wholeLog(t, filepath.Join(folder, "cache.log"), decisions)

	entries, err := s.ReadAudit(ctx, audit.Query{})
	check(t, err)
	slices.Reverse(entries)
	wholeLog(t, filepath.Join(folder, "server", "audit.log"), entries)

	paths, _ := filepath.Glob(filepath.Join(folder, "history", "*.log"))
	for _, path := range paths {
		runs, err := s.History(ctx, strings.TrimSuffix(filepath.Base(path), ".log"))
		check(t, err)
		wholeLog(t, path, runs)
	}
}

func wholeLog(t *testing.T, path string, entries any) {
	t.Helper()
	text, _ := os.ReadFile(path) // a later release's folder may have none
	compat.Whole(t, path, fmt.Appendf(nil, "[%s]", bytes.ReplaceAll(bytes.TrimSpace(text), []byte("\n"), []byte(","))), entries)
}

// findsByHash looks up what is stored under a hash, which a change to that hash would lose without a word.
func findsByHash(t *testing.T, s storetype.Store) {
	ctx := t.Context()
	if at, err := s.LastCommit(ctx, siteKey, identity); at.IsZero() {
		t.Errorf("the journal has lost its commit: %v", err)
	}
	if receipt, err := s.Receipt(ctx, siteKey, "bob@example.test"); receipt == nil || receipt.Result.Outcome != report.Success {
		t.Errorf("the vault's receipt is %+v: %v", receipt, err)
	}
	book, err := playbook.Parse(read(t, first, "flow.json"))
	check(t, err)
	file, err := s.Get(ctx, siteKey)
	if check(t, err); !slices.ContainsFunc(file.Scripts, func(one *script.Script) bool { return one.Playbook == book.Digest() }) {
		t.Error("the script of `run` is no longer tied to its playbook")
	}
}

func TestSavedSignIns(t *testing.T) {
	for _, path := range compat.Samples(t, "data/sign-ins/office.json") {
		files, err := store.Open(copyOf(t, filepath.Dir(filepath.Dir(path))))
		check(t, err)
		opened, err := flows.SignIns{Store: files, Secret: "the sample's secret"}.Load(t.Context(), "office", flows.ByHand)
		check(t, err)
		compat.Whole(t, path, []byte(`{"cookies": [{"name": "session", "value": "made-up", "domain": "flows.example", "path": "/", "expires": 4102444800,
			"httpOnly": true, "secure": true, "sameSite": "Lax"}], "origin": "https://flows.example", "localStorage": {"token": "a"}, "sessionStorage": {"tab": "b"}}`), opened)
	}
}

func TestScoutReports(t *testing.T) {
	for _, path := range compat.Samples(t, "data/playbook-scout-report.json") {
		var opened scout.Report
		document, err := jsondoc.Read(read(t, path))
		check(t, err)
		check(t, document.Decode(&opened))
		compat.Whole(t, path, read(t, path), opened)
	}
}

func TestSuiteFolders(t *testing.T) {
	for _, dir := range compat.Samples(t, "suite") {
		folder, err := suite.OpenFolder(dir)
		check(t, err)
		cache, err := folder.Read()
		check(t, err)
		written, err := cache.Marshal()
		check(t, err)
		if cache.Version > 1 {
			compat.Whole(t, folder.Path(), read(t, dir, "cache.json"), json.RawMessage(written))
			continue
		}
		migrated, err := cachefile.Parse(written)
		check(t, err)
		migrated.Version = cache.Version
		compat.Whole(t, folder.Path(), read(t, dir, "cache.json"), migrated)
	}
	for _, path := range compat.Samples(t, "suite/last-run.json") {
		var counts suite.Counts
		check(t, json.Unmarshal(read(t, path), &counts))
		compat.Whole(t, path, read(t, path), counts)
	}
}

func TestExports(t *testing.T) {
	for _, path := range compat.Samples(t, "exports/*.json") {
		var exported, imported struct {
			Domain  string
			Scripts []struct {
				ScriptName, EntryURL, Locale, Notes string
				SuccessPatterns                     []string
				EndsInCode                          bool
				ActionCache                         struct{ Steps json.RawMessage }
			}
		}
		check(t, json.Unmarshal(read(t, path), &exported))
		dir := t.TempDir()
		output(t, dir, "script", "import", path)
		files, err := store.Open(filepath.Join(dir, "data"))
		check(t, err)
		file, err := files.Get(t.Context(), exported.Domain)
		check(t, err)
		// An import starts its own counts.
		known, _ := json.Marshal(file)
		check(t, json.Unmarshal(known, &imported))
		wanted, _ := json.Marshal(exported)
		compat.Whole(t, path, wanted, imported)
	}
}
