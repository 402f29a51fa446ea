package demo

import (
	"crypto/rand"
	"fmt"
	"sync"
)

// An account is the site's one, with what a reset needs.
type account struct {
	mu              sync.Mutex
	password, token string
	deliver         func(message []byte)
}

// DeliverTo names where the site's mails go. Until then they are only counted.
func (s *Site) DeliverTo(deliver func(message []byte)) {
	s.account.mu.Lock()
	defer s.account.mu.Unlock()
	s.account.deliver = deliver
}

// Takes reports whether the password is the account's.
func (s *Site) Takes(password string) bool {
	s.account.mu.Lock()
	defer s.account.mu.Unlock()
	return password == s.account.password
}

func (a *account) mailLink(origin string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.token = rand.Text(); a.deliver != nil {
		a.deliver(fmt.Appendf(nil, "From: Juniper <hello@juniper.test>\r\nTo: %s\r\nSubject: Reset your password\r\n\r\n"+
			"Choose a new password here:\r\n%s/new?token=%s\r\n\r\nIf it was not you who asked, lock your account:\r\n%[2]s/lock?token=%[3]s\r\n", Identity, origin, a.token))
	}
}

// set changes the password if the token is the last mail's.
func (a *account) set(token, password string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if token == "" || token != a.token {
		return false
	}
	a.password, a.token = password, ""
	return true
}
