package script

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/page/site"
)

// An entry beyond this many is looked at again in each run.
const mostEntries = 32

// A Tenant is one reset form of a host, with its own scripts, cooldowns and receipts.
type Tenant struct {
	// Name is empty for the host's first tenant, and the first entry of any other.
	Name string `json:"name,omitempty"`
	// Form is where its form is sent, if that was looked at.
	Form string `json:"form,omitempty"`
	// Entries are the URLs that were seen to lead to the form, without tokens or the identity.
	Entries []string `json:"entries"`
}

// Tenant returns the record of the tenant with that name, or nil. The first tenant may have scripts and no record.
func (f *File) Tenant(name string) *Tenant {
	if f == nil {
		return nil
	}
	if i := slices.IndexFunc(f.Tenants, func(t Tenant) bool { return t.Name == name }); i >= 0 {
		return &f.Tenants[i]
	}
	return nil
}

// TenantNames returns those of all tenants, the first one's first.
func (f *File) TenantNames() []string {
	names := []string{""}
	if f == nil {
		return names
	}
	for _, t := range f.Tenants {
		names = append(names, t.Name)
	}
	for _, s := range f.Scripts {
		names = append(names, s.Tenant)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// IsNew reports whether no reset was ever learned or sent at the site.
func (f *File) IsNew() bool { return f == nil || len(f.Tenants) == 0 && f.Golden() == nil }

// EntriesOf returns the URLs that are known to lead to a tenant's form. Those of its golden script come last.
func (f *File) EntriesOf(tenant string) (entries []string) {
	if t := f.Tenant(tenant); t != nil {
		entries = slices.Clone(t.Entries)
	}
	if golden := f.GoldenOf(tenant); golden != nil {
		entries = append(entries, golden.URLs()...)
	}
	return entries
}

// TenantAt returns the tenant that an entry is known to lead to. At a new site, or without an entry, that is the first.
func (f *File) TenantAt(entry string) (name string, known bool) {
	if f.IsNew() || entry == "" {
		return "", true
	}
	place := site.Place(entry)
	same := func(other string) bool { return site.Place(other) == place }
	// A script's URL may have lost a token that told two tenants apart, so the records come first.
	for _, t := range f.Tenants {
		if slices.ContainsFunc(t.Entries, same) {
			return t.Name, true
		}
	}
	for _, name := range f.TenantNames() {
		if slices.ContainsFunc(f.EntriesOf(name), same) {
			return name, true
		}
	}
	return "", len(f.Tenants) == 0 && site.Site{Entry: entry}.IsBare()
}

// AddEntry notes that an entry leads to a tenant's form. The form may be unknown.
func (f *File) AddEntry(tenant, form, entry string) {
	if f.Tenant(tenant) == nil {
		f.Tenants = append(f.Tenants, Tenant{Name: tenant})
	}
	t := f.Tenant(tenant)
	if form != "" {
		t.Form = form
	}
	scheme, _, _ := strings.Cut(entry, "://")
	if entry = scheme + "://" + site.Place(entry); len(t.Entries) < mostEntries && !slices.Contains(t.Entries, entry) {
		t.Entries = append(t.Entries, entry)
	}
}

// Assign gives a recorded or imported script to the tenant that its URL shows. Call it before Save.
func (f *File) Assign(s *Script) {
	if s.Tenant != "" || !s.IsReset() {
		return
	}
	name, known := f.TenantAt(s.EntryURL)
	if s.Tenant = name; known {
		return
	}
	for _, name := range f.TenantNames() {
		if entries := f.EntriesOf(name); len(entries) == 0 || slices.ContainsFunc(entries, func(entry string) bool { return !site.Apart(entry, s.EntryURL) }) {
			s.Tenant = name
			return
		}
	}
	s.Tenant = site.Place(s.EntryURL)
}
