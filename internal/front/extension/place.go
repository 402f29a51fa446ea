package extension

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
)

// A Place is what the copy knows of the site that a page is on.
type Place struct {
	// Site is the key to run it by. It is empty for a page that is on no site, such as the browser's own.
	Site        string               `json:"site"`
	ServiceName string               `json:"serviceName,omitempty"`
	LoginType   annotation.LoginType `json:"loginType,omitempty"`
	HasScript   bool                 `json:"hasScript"`
	// Healed is set when the script was mended in this browser.
	Healed bool `json:"healed,omitempty"`
	// Values names what the script needs besides the identity.
	Values []string `json:"values,omitempty"`
	// Related are the other sites of the same registrable domain, where this one has nothing.
	Related []string `json:"related,omitempty"`
}

// LookUp reads only the copy: the server never hears of it. As in the data folder,
// a site without a flow of its own borrows one of the same domain that opens its very host.
func (x *Extension) LookUp(ctx context.Context, address string) (Place, error) {
	key := site.KeyOf(address)
	if key == "" {
		return Place{}, nil
	}
	if own, err := x.open(ctx, key); err != nil {
		return Place{}, err
	} else if own != nil {
		return own.place(address), nil
	}
	names, err := x.Storage.Names(ctx)
	slices.Sort(names)
	place, domain := Place{Site: key}, site.Domain(key)
	for _, name := range names {
		other, ok := strings.CutPrefix(name, flowPrefix)
		if !ok || !strings.Contains(other, domain) || site.Domain(other) != domain {
			continue
		}
		// A damaged copy of another site is ignored here, and reported on that site's own pages.
		if c, _ := x.open(ctx, other); c != nil && c.file.Golden().Opens(key) {
			return c.place(address), nil
		} else if c != nil {
			place.Related = append(place.Related, other)
		}
	}
	return place, err
}

// serves reports whether the script may be offered on a page. Nothing can be probed in a person's browser, so the URLs decide.
func (f *flow) serves(address string) bool {
	if site.Place(address) == site.Place(f.EntryURL) {
		return true
	}
	known := slices.ContainsFunc(f.OtherTenants, func(other string) bool {
		return site.Place(other) == site.Place(address) || !site.Within(f.EntryURL, other) && site.Within(address, other)
	})
	// Any page of a site may have a name, but its own sign-in has none that its reset lacks.
	_, params := site.Parts(address)
	tenantPage := site.IsSignIn(address) || slices.ContainsFunc(slices.Collect(maps.Keys(params)), site.NamesTenant)
	apart := site.KeyOf(address) == site.KeyOf(f.EntryURL) && site.Apart(address, f.EntryURL)
	return !known && !apart && (!tenantPage || site.Within(f.EntryURL, address))
}

func (c *siteCopy) place(address string) Place {
	if c.flow.ScriptID != "" && !c.flow.serves(address) {
		return Place{Site: c.flow.Domain, ServiceName: c.flow.ServiceName}
	}
	p := Place{Site: c.flow.Domain, ServiceName: c.flow.ServiceName, LoginType: c.flow.LoginType, HasScript: c.flow.ScriptID != "", Healed: c.local.Steps != nil}
	for _, step := range c.flow.Steps {
		for _, placeholder := range script.Placeholder.FindAllString(step.Argument(), -1) {
			if name := strings.Trim(placeholder, "_"); placeholder != script.Identity && !slices.Contains(p.Values, name) {
				p.Values = append(p.Values, name)
			}
		}
	}
	return p
}
