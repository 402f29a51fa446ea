package store

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/idna"

	"github.com/surefoot/surefoot/internal/page/site"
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
	// Parsing a key again could drop its port.
	if strings.Contains(text, ":") && (site.KeyOf("http://"+text) == text || site.KeyOf("https://"+text) == text) {
		return text
	}
	s, _ := site.Parse(text)
	return s.Key
}
