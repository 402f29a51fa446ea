package reset

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/runner"
)

// Each comparison costs a probe. An entry that matches none of so many tenants with one form's URL is taken for another.
const mostComparisons = 3

// A tenancy is the tenant that a run is for.
type tenancy struct {
	name string
	// form is where its form is sent, if a probe saw that.
	form string
	// start is the URL from which its form was seen for the comparison.
	start string
	// seen is set if the entry was just seen to lead to a known tenant's form, and fresh if the tenant is new.
	seen, fresh bool
}

// tenants finds which of a host's tenants an entry belongs to.
type tenants struct {
	file *script.File
	// book is the host's playbook, if it has one, and builtIn is set if that is not the user's.
	book    *playbook.Playbook
	builtIn bool
	// probe is nil without a local browser.
	probe func(entry string) (*sighting, *report.Verdict)
}

// chooseTenant settles whose scripts, cooldown and receipts the run has. It may return a verdict with which the run must end.
func (p *phases) chooseTenant(ctx context.Context) (*report.Verdict, error) {
	r := p.run
	entry := r.Mask.URL(r.Job.Site.Entry)
	var chosen tenancy
	var stop *report.Verdict
	switch named, golden := r.File.Script(r.Job.ScriptID), r.File.Golden(); {
	case p.Mode == scouting || p.Mode == trial || r.Engine.NeverExplore:
		return nil, nil
	case named != nil:
		chosen.name = named.Tenant
	case p.Mode == Replay && golden == nil:
	case p.Mode == Replay && r.Job.Site.IsBare():
		chosen.name = golden.Tenant
	default:
		if chosen, stop = p.tenants(ctx, entry).choose(entry); ctx.Err() != nil {
			return runner.Explain(ctx, ctx.Err(), r.Mask), nil
		}
	}
	if stop != nil {
		return stop, nil
	}
	remember := func(ctx context.Context) error {
		return r.Engine.Store.Update(ctx, r.Ledger.Site(), func(file *script.File) error {
			if _, known := file.TenantAt(chosen.start); chosen.seen && (!known || file.IsNew()) {
				file.AddEntry(chosen.name, "", chosen.start) // it is a playbook's
			}
			file.AddEntry(chosen.name, chosen.form, entry)
			return nil
		})
	}
	if chosen.seen && !r.Job.DryRun {
		r.Log.Warn(remember(ctx))
	}
	if !chosen.fresh || r.Job.DryRun {
		remember = nil
	}
	// A new tenant is stored with its first commit, as that may never be confirmed and leave no script.
	return nil, r.Ledger.SetTenant(ctx, chosen.name, remember)
}

func (p *phases) tenants(ctx context.Context, entry string) tenants {
	r := p.run
	t := tenants{file: r.File}
	if _, known := r.File.TenantAt(entry); known && !r.File.IsNew() {
		return t
	}
	// A damaged playbook is reported by the phase that needs it.
	if t.book, _ = playbook.Find(ctx, r.Engine.Store, r.Job.Site.Key); t.book != nil {
		stored, _ := r.Engine.Store.Playbook(ctx, t.book.DomainKey)
		t.builtIn = stored == nil
	}
	if r.Engine.Connect != nil {
		t.probe = func(entry string) (*sighting, *report.Verdict) {
			r.Log.Waiting("looking which form " + site.Blur(r.Mask.URL(entry)) + " leads to")
			return probe(ctx, r, r.Mask.ExpandURL(entry))
		}
	}
	return t
}

// entriesOf returns the URLs that lead to a tenant's form. The host's playbook is the first tenant's.
func (t tenants) entriesOf(name string) []string {
	entries := t.file.EntriesOf(name)
	if name != "" || t.book == nil || t.builtIn || len(entries) > 0 {
		return entries
	}
	return urlsOf(t.book)
}

func urlsOf(book *playbook.Playbook) (urls []string) {
	for _, step := range book.Steps {
		if step.Action == playbook.Goto {
			urls = append(urls, step.Target)
		}
	}
	return slices.DeleteFunc(append(urls, book.EntryURL), func(url string) bool { return url == "" })
}

// servesTenant reports whether a host's playbook may run for a tenant. It may have been stored after the tenants were told apart.
func servesTenant(book *playbook.Playbook, file *script.File, tenant, entry string) bool {
	urls, entries := urlsOf(book), file.EntriesOf(tenant)
	if len(urls) == 0 || tenant == "" && playbook.BuiltIn(book.DomainKey) != nil || site.Place(urls[0]) == site.Place(entry) {
		return true
	}
	for _, url := range urls {
		if name, known := file.TenantAt(url); known {
			return name == tenant
		}
	}
	if tenant != "" {
		return len(site.Names(entry)) > 0 && slices.Equal(site.Names(urls[0]), site.Names(entry))
	}
	return len(entries) == 0 || slices.ContainsFunc(entries, func(other string) bool { return !site.Apart(other, urls[0]) })
}

func (t tenants) choose(entry string) (tenancy, *report.Verdict) {
	first := t.entriesOf("")
	switch name, known := t.file.TenantAt(entry); {
	case known && !t.file.IsNew():
		return tenancy{name: name}, nil
	case known && len(first) == 0, slices.ContainsFunc(first, func(other string) bool { return site.Place(other) == site.Place(entry) }):
		return tenancy{fresh: true}, nil
	case known && site.Site{Entry: entry}.IsBare():
		return tenancy{}, nil
	}

	var here *sighting
	var why *report.Verdict
	if t.probe != nil {
		here, why = t.probe(entry)
	}
	own, unseen := tenancy{name: site.Place(entry), fresh: true}, t.file.TenantNames()
	if here != nil {
		var same tenancy
		if same, unseen = t.compare(entry, here); same.seen {
			return same, nil
		}
		own.form = here.target
	}
	// Where the forms could not be compared, the URLs decide.
	names := site.Names(entry)
	for _, name := range unseen {
		entries := t.entriesOf(name)
		sameNames := slices.ContainsFunc(entries, func(other string) bool { return slices.Equal(site.Names(other), names) })
		// A reset form that was found is not given up for a script with a name in its URL.
		ownForm := here != nil && here.recovery && len(site.Names(entries[len(entries)-1])) > 0
		if sameNames || name == "" && (t.builtIn || len(names) == 0 && !ownForm) {
			return tenancy{name: name}, nil
		}
	}
	switch {
	case t.probe == nil:
		return own, report.Stop(report.NoForm, report.FormNotFound, "%s may be another tenant than the one that the site's playbook is for, and there is no browser to look with; "+
			"give the playbook's own URL or the bare site, or "+advice.NameBrowser, own.name)
	case here == nil && (why.Outcome == report.Unreachable || why.Outcome == report.RateLimited):
		// If the page came back a moment later, one account could be taken for two.
		return own, why
	}
	return own, nil
}

// compare returns the tenant whose form is the one that was seen from an entry, or else those whose forms could not be compared with it.
func (t tenants) compare(entry string, here *sighting) (same tenancy, unseen []string) {
	again := sync.OnceValue(func() *sighting {
		s, _ := t.probe(entry)
		return s
	})
	compared := 0
	for _, name := range t.file.TenantNames() {
		entries, record := t.entriesOf(name), t.file.Tenant(name)
		if len(entries) == 0 || name != "" && record != nil && record.Form != "" && record.Form != here.target || compared == mostComparisons {
			continue
		}
		compared++
		// What counts is where the script would go.
		start := entries[0]
		if golden := t.file.GoldenOf(name); golden != nil && golden.EntryURL != "" {
			start = golden.EntryURL
		}
		switch there, _ := t.probe(start); {
		case there == nil || there.recovery != here.recovery:
			unseen = append(unseen, name)
		case here.sameForm(entry, there, entries[0], again):
			return tenancy{name: name, form: here.target, start: start, seen: true}, nil
		}
	}
	return tenancy{}, unseen
}

// label returns the site as a person would give it to run this tenant.
func label(r *engine.Run) string {
	return cmp.Or(r.Ledger.Tenant(), r.Job.Site.Key)
}
