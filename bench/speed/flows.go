package main

import "time"

// A flow is a kind of site.
type flow struct {
	name, title string
	// page names its template. The lab's apps and the vault's sites have none.
	page string
	// goods have ten elements each, and the rest of their page has 200.
	goods int
	// latency delays the answer to each request.
	latency time.Duration
	// hasAssets is whether its pages have pictures, fonts or media.
	hasAssets bool
}

const latency = 40 * time.Millisecond

var (
	plain         = flow{name: "plain", title: "Plain form", page: "plain"}
	app           = flow{name: "app", title: "Single-page app", page: "app"}
	distantPlain  = flow{name: "plain-40ms", title: "Plain form, 40 ms of latency", page: "plain", latency: latency}
	distantApp    = flow{name: "app-40ms", title: "Single-page app, 40 ms of latency", page: "app", latency: latency}
	large         = flow{name: "large", title: "5,000 elements", page: "large", goods: 480, hasAssets: true}
	huge          = flow{name: "huge", title: "50,000 elements", page: "large", goods: 4980, hasAssets: true}
	django        = flow{name: "django", title: "Django", hasAssets: true}
	devise        = flow{name: "devise", title: "Devise"}
	flaskSecurity = flow{name: "flask_security", title: "Flask-Security"}
	vault         = flow{name: "vault", title: "A vault"}
)

func (f flow) isLab() bool { return f.page == "" && f != vault }

// admits reports whether an entrant runs on the flow. Only Playwright has scripts for pages other than the templates.
func (f flow) admits(entrant string) bool {
	switch entrant {
	case surefoot, playwright:
		return true
	case hasty:
		// On the largest page it takes as long as the other two, a quarter of a minute.
		return f.hasAssets && f != huge
	case blocking:
		return f.hasAssets
	case newcomer:
		return f == plain
	}
	return f.page != ""
}
