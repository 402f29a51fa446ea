package message

import (
	"github.com/surefoot/surefoot/internal/language/lexicon"
)

// A candidate is a link that has a token, with the rank of one mention of it.
type candidate struct {
	url string
	address
	rank rank
}

// findLink returns the one link that resets the password. The versions of a mail must agree on it.
func (m mail) findLink(want Want, about topic, fromSite bool) Finding {
	if !about.reset || about.notice {
		return Finding{}
	}
	var versions [][]candidate
	worst := map[string]rank{}
	for _, b := range m.bodies {
		var list []candidate
		for _, mention := range b.mentions() {
			if a, ok := readAddress(mention.url); ok && a.hasToken {
				c := candidate{mention.url, a, mention.rank(a)}
				list = append(list, c)
				if old, seen := worst[a.key]; !seen || c.rank < old {
					worst[a.key] = c.rank
				}
			}
		}
		versions = append(versions, list)
	}

	var found Finding
	var key string
	for _, list := range versions {
		c, reason := best(list, worst)
		onSite := c.url != "" && want.OnSite(c.url)
		switch {
		case c.url == "":
		case onSite && found.Kind == Link && !found.Opaque:
			if c.key != key {
				return Finding{Reason: Ambiguous}
			}
		case onSite:
			found, key = Finding{Kind: Link, Secret: c.url}, c.key
		case !fromSite || !c.couldBeTracker():
			reason = OffSite
		case found.Kind == Nothing:
			// A tracker gives each version its own URL, so these are not compared.
			found = Finding{Kind: Link, Secret: c.url, Opaque: true}
		}
		if found == (Finding{}) {
			found.Reason = reason
		}
	}
	return found
}

// best returns the candidate that outranks all others. worst holds the lowest rank of each URL in any version.
func best(list []candidate, worst map[string]rank) (top candidate, _ Reason) {
	tied := false
	for _, c := range list {
		// "If the button does not work" casts doubt on a URL that its button names.
		if c.rank < unnamed || worst[c.key] == refused || worst[c.key] == doubted && c.rank < spelt {
			continue
		}
		switch {
		case c.rank > top.rank:
			top, tied = c, false
		case c.rank == top.rank && c.key != top.key:
			tied = true
		}
	}
	if tied {
		return candidate{}, Ambiguous
	}
	return top, ""
}

// couldBeTracker is false for another site's own reset page. A tracker's URL says nothing, so the text must.
func (c candidate) couldBeTracker() bool {
	return c.rank >= spelt && !c.path.Any(lexicon.Password|lexicon.Reset|lexicon.Forgot|lexicon.SignIn)
}
