package rotate

import (
	"strings"
	"sync"
	"time"

	"github.com/surefoot/surefoot/internal/account/signin"
	"github.com/surefoot/surefoot/internal/page/site"
)

// sharedLogins is what rotations tell each other, since several entries may be one account.
type sharedLogins struct {
	mu sync.Mutex
	// failures counts the sign-ins since the last that was accepted, by the name and the site's owner.
	failures map[[2]string]int
	logins   map[loginKey]*login
	// oneAccount has the names for which two hosts of a site were seen to be one account. Further hosts are spared the refusal that shows it.
	oneAccount sync.Map
}

// A loginKey is the same for two entries that are one account.
type loginKey struct{ name, oldPassword, signInOwner string }

type login struct {
	// changer is the rotation that is changing it, and done is closed when that has ended.
	changer *rotation
	done    chan struct{}
	ended   time.Time
	// successor is its new password, once that is proved.
	successor string
}

func (ro *rotation) loginKey() loginKey {
	return loginKey{strings.ToLower(ro.Name), ro.entry.Password, site.Owner(ro.signInHost)}
}

// with calls do with a login, under the lock.
func (s *sharedLogins) with(key loginKey, do func(*login)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.logins == nil {
		s.logins = map[loginKey]*login{}
	}
	if s.logins[key] == nil {
		s.logins[key] = &login{}
	}
	do(s.logins[key])
}

// claim makes the rotation the one that changes a login. If another is, or was since the given time, it returns a channel that is closed once that has ended.
func (s *sharedLogins) claim(key loginKey, ro *rotation, since time.Time) (other <-chan struct{}) {
	s.with(key, func(l *login) {
		if l.changer != nil || l.ended.After(since) {
			other = l.done
		} else {
			l.changer, l.done, ro.claimed = ro, make(chan struct{}), l
		}
	})
	return other
}

func (s *sharedLogins) release(ro *rotation) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if l := ro.claimed; l != nil {
		l.changer, l.ended = nil, time.Now()
		close(l.done)
	}
}

func (s *sharedLogins) setSuccessor(key loginKey, password string) {
	if key.oldPassword != "" {
		s.with(key, func(l *login) { l.successor = password })
	}
}

func (s *sharedLogins) successor(key loginKey) (password string) {
	s.with(key, func(l *login) { password = l.successor })
	return password
}

func nameAtSite(a *Account) [2]string {
	return [2]string{strings.ToLower(a.Name), site.Owner(a.Site.Key)}
}

func (s *sharedLogins) isOneAccount(a *Account) bool {
	_, seen := s.oneAccount.Load(nameAtSite(a))
	return seen
}

// countFailures changes the count for a name at a site, and returns it.
func (s *sharedLogins) countFailures(a *Account, change func(int) int) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.failures == nil {
		s.failures = map[[2]string]int{}
	}
	key := nameAtSite(a)
	s.failures[key] = change(s.failures[key])
	return s.failures[key]
}

// Sites commonly lock an account after three or five refused sign-ins, and the owner needs one left.
const mostFailures = 2

func (ro *rotation) maySignIn() bool {
	return max(ro.failures, ro.shared.countFailures(ro.Account, func(n int) int { return n })) < mostFailures
}

func (ro *rotation) noteSignIn(password string, answer signin.Answer) {
	switch {
	case answer.Accepted():
		ro.shared.countFailures(ro.Account, func(int) int { return 0 })
	case answer != signin.NotSent:
		ro.failures++
		ro.shared.countFailures(ro.Account, func(n int) int { return n + 1 })
	}
	if answer == signin.Refused {
		ro.refused = append(ro.refused, password)
	}
}
