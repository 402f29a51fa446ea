package password

import (
	"fmt"
	"maps"
	"os" //nolint:depguard // only the fronts call ReadFile, and they do not run as WebAssembly
	"slices"
	"strings"

	"golang.org/x/net/idna"

	"github.com/surefoot/surefoot/internal/flow/jsondoc"
)

// A File holds rules by domain, in the format of Apple's password-rules.json. The zero value has none.
type File struct{ domains map[string]domainRules }

type domainRules struct {
	rules Rules
	exact bool // not for subdomains
}

// ReadFile reads a file of rules. One mistake in it fails the whole file.
func ReadFile(path string) (File, error) {
	opened, err := os.Open(path)
	if err != nil {
		return File{}, fmt.Errorf("password rules: %w", err)
	}
	defer opened.Close()
	data, err := jsondoc.ReadAll(opened)
	if err != nil {
		return File{}, fmt.Errorf("password rules in %s: %w", path, err)
	}
	f, err := parseFile(data)
	if err != nil {
		return File{}, fmt.Errorf("password rules in %s: %w", path, err)
	}
	return f, nil
}

func parseFile(data []byte) (File, error) {
	doc, err := jsondoc.Read(data)
	if err != nil {
		return File{}, err
	}
	var entries map[string]struct {
		Rules *string `json:"password-rules"`
		Exact bool    `json:"exact-domain-match-only"`
	}
	if err := doc.Decode(&entries); err != nil {
		return File{}, err
	}
	f := File{map[string]domainRules{}}
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		entry, domain := entries[name], canonical(name)
		at := "/" + strings.NewReplacer("~", "~0", "/", "~1").Replace(name)
		if domain == "" || strings.ContainsAny(domain, "/:*@ ") {
			return File{}, doc.Errorf(at, "this is not a domain; write it like example.com")
		}
		if _, twice := f.domains[domain]; twice {
			return File{}, doc.Errorf(at, "this domain is listed twice")
		}
		if entry.Rules == nil {
			return File{}, doc.Errorf(at, `"password-rules" is missing`)
		}
		rules, err := Parse(*entry.Rules)
		if err != nil {
			return File{}, doc.Errorf(at+"/password-rules", "%v", err)
		}
		f.domains[domain] = domainRules{rules, entry.Exact}
	}
	return f, nil
}

// For returns the rules of the nearest domain that covers the host, which may have a port.
func (f File) For(host string) Rules {
	host, _, _ = strings.Cut(host, ":")
	host = canonical(host)
	for domain := host; domain != ""; _, domain, _ = strings.Cut(domain, ".") {
		if entry, ok := f.domains[domain]; ok && (domain == host || !entry.exact) {
			return entry.rules
		}
	}
	return Rules{}
}

func canonical(host string) string {
	host = strings.ToLower(strings.Trim(host, ". "))
	if ascii, err := idna.ToASCII(host); err == nil {
		return ascii
	}
	return host
}
