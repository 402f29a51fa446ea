package store

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/idna"

	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store/rules"
)

// maxName leaves room for suffixes within the 255 bytes that a file name may have.
const maxName = 200

// An underscore stands for a colon, so one of the host's own is escaped.
var escapes = strings.NewReplacer(":", "_", "_", "%5F", "[", "%5B", "]", "%5D")

// Windows takes these for devices, whatever follows the first dot.
var device = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)

// safeName returns a name for the key that every system allows, and that no
// other key has.
func safeName(key string) string {
	name := escapes.Replace(key)
	if device.MatchString(name) {
		name = fmt.Sprintf("%%%02X%s", name[0], name[1:])
	}
	if len(name) > maxName {
		sum := sha256.Sum256([]byte(key))
		name = fmt.Sprintf("%s~%x", name[:maxName-17], sum[:8])
	}
	return name
}

// spellings returns the names that the key's file may have: ours, then those
// that a person or another tool would give it.
func spellings(key string) []string {
	names := []string{safeName(key)}
	if len(key) > maxName {
		return names
	}
	native, _ := idna.ToUnicode(key)
	for _, name := range []string{
		key, "www." + key, native,
		strings.NewReplacer(":", "_", "[", "_", "]", "_").Replace(key),
		strings.NewReplacer(":", "_", "[", "_", "]", "_", ".", "_").Replace(key),
		strings.ReplaceAll(key, ":", "_"),
		strings.ReplaceAll(key, ":", "-"),
		url.QueryEscape(key),
	} {
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

var dashedPort = regexp.MustCompile(`-\d+$`)

// keyInName returns the key that a name stands for, if the name alone tells.
func keyInName(name string) string {
	key, err := url.PathUnescape(strings.ReplaceAll(name, "_", ":"))
	if err != nil || dashedPort.MatchString(key) {
		return ""
	}
	return keyInText(key)
}

// keyInText returns the key for a domain as someone wrote it, or "".
func keyInText(text string) string {
	key, _ := site.ParseKey(text)
	return key
}

// A siteFolder holds one file for each site, under any of the spellings of its key.
type siteFolder[T any] struct {
	dir   string
	parse func([]byte) (*T, error)
	// siteOf returns the site that a file says it is for, or "".
	siteOf func(*T) string
}

// open returns the site's file, or nil, and the path to write it to.
func (d siteFolder[T]) open(key string) (*T, string, error) {
	if err := rules.CheckKey(key); err != nil {
		return nil, "", err
	}
	names := spellings(key)
	for i, name := range names {
		path := filepath.Join(d.dir, name+".json")
		// Windows rejects some of the other spellings outright.
		if _, err := os.Lstat(path); i > 0 && err != nil {
			continue
		}
		f, err := load(path, d.parse)
		if err != nil {
			return nil, "", err
		}
		// Another spelling of this key may be the proper name of another site.
		if f != nil && (i == 0 || d.siteOf(f) == "" || keyInText(d.siteOf(f)) == key || keyInName(name) == key) {
			return f, path, nil
		}
	}
	return nil, filepath.Join(d.dir, names[0]+".json"), nil
}

// keys returns, in order, the sites of a registrable domain that have a file. The empty domain stands for all.
// It skips the files whose name lacks the hint.
func (d siteFolder[T]) keys(domain, hint string) ([]string, error) {
	entries, err := listDir(d.dir)
	var keys []string
	for _, e := range entries {
		name, ok := strings.CutSuffix(e.Name(), ".json")
		if !ok || !strings.Contains(name, hint) {
			continue
		}
		key := keyInName(name)
		if key == "" {
			key = keyInText(name)
			if f, _ := load(filepath.Join(d.dir, e.Name()), d.parse); f != nil && d.siteOf(f) != "" {
				key = keyInText(d.siteOf(f))
			}
		}
		if rules.CheckKey(key) == nil && (domain == "" || site.Domain(key) == domain) && slices.Contains(spellings(key), name) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys), err
}
