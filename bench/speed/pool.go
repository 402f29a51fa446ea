package main

import "os"

// A sitePool keeps the sites and the entrants' caches from one heat to the next, so that each site is learned once.
type sitePool struct {
	scratch string
	known   map[flow][]*site
	// unknown are those of first contacts.
	unknown []*site
}

// site returns a flow's site of that number, and starts it if need be.
func (p *sitePool) site(f flow, number int) (*site, error) {
	for len(p.known[f]) <= number {
		s, err := newSite(f)
		if err != nil {
			return nil, err
		}
		p.known[f] = append(p.known[f], s)
	}
	return p.known[f][number], nil
}

func (p *sitePool) close() {
	all := p.unknown
	for _, sites := range p.known {
		all = append(all, sites...)
	}
	for _, s := range all {
		s.close()
	}
	os.RemoveAll(p.scratch)
}
