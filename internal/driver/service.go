package driver

import (
	"sync"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/page/site"
)

// A service is another party's host to which a site sends its commit, such as a hosted sign-in. It may get the identity, and no other secret.
type service struct {
	mu   sync.Mutex
	host string
	// submit is the last action, if that was a submit.
	submit *submitTraffic
	// served is set if the last submit has written to the host, and has not taken the identity to the site itself.
	served bool
}

// submitTraffic is where a submit's requests have tried to take the identity.
type submitTraffic struct {
	// toSite is closed once one has taken it to the site's own hosts.
	toSite  chan struct{}
	reached bool
	others  map[string]bool
}

// begin is called before each action.
func (s *service) begin(submits bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.submit = nil; submits {
		s.submit, s.served = &submitTraffic{toSite: make(chan struct{}), others: map[string]bool{}}, false
	}
}

// state returns the host, whether it is to be remembered, and whether the last action was a submit.
func (s *service) state() (host string, served, submitting bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.host, s.served, s.submit != nil
}

// note is told of a request that leaves for an allowed host.
func (s *service) note(r tab.Outgoing, hasIdentity bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.submit == nil || s.submit.reached || isTracking(r):
	case site.KeyOf(r.URL) == s.host:
		s.served = s.served || tab.Writes(r.Method)
	case hasIdentity:
		s.submit.reached, s.served = true, false
		close(s.submit.toSite)
	}
}

// A page's own request follows its tracker's within this time, even if it fetches a token first.
const serviceWait = time.Second

// admit holds back a request that takes the identity to an unknown host. If the
// submit takes it nowhere else meanwhile, that host becomes the service.
func (s *service) admit(r tab.Outgoing) bool {
	s.mu.Lock()
	submit := s.submit
	if submit == nil || r.Kind != tab.Data || !tab.Writes(r.Method) || r.Redirected || r.Unread || isTracking(r) {
		s.mu.Unlock()
		return false
	}
	submit.others[site.KeyOf(r.URL)] = true
	s.mu.Unlock()
	select {
	case <-submit.toSite:
	case <-time.After(serviceWait):
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if submit.reached || len(submit.others) > 1 || s.served && s.host != site.KeyOf(r.URL) {
		return false
	}
	s.host = site.KeyOf(r.URL)
	return true
}
