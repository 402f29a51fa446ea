package access

import (
	"crypto/rand"
	"errors"
	"maps"
	"path/filepath"
	"sync"
	"time"
)

// A Risk is a reason to ask for a code.
type Risk string

// The risks.
const (
	Destructive Risk = "destructive"
	NewAddress  Risk = "new_address"
	Burst       Risk = "burst"
)

const (
	// GrantLife is how long a grant is valid: enough for one session of edits.
	GrantLife = 5 * time.Minute
	// knownFor is how long an address stays known after a code came from it.
	knownFor = 30 * 24 * time.Hour
	// BurstSize is more changes than a person makes in a minute.
	BurstSize = 30
)

// A Needed is the error of a request that must come again with a grant.
type Needed struct {
	Risk Risk
	// Enrolled is false if there is no authenticator to give a code yet.
	Enrolled bool
}

func (n *Needed) Error() string {
	return map[Risk]string{
		Destructive: "this action cannot be taken back lightly, so it needs a fresh code",
		NewAddress:  "this address is new to the server, so it needs a fresh code",
		Burst:       "there were many changes in the last minute, so the next needs a fresh code",
	}[n.Risk]
}

// A Caller is the sender of a request.
type Caller struct {
	Scope Scope
	// Client comes from the function of that name.
	Client string
	// Grant is what the caller got for a code, if anything.
	Grant string
}

// A Grant shows that a code was given.
type Grant struct {
	Token     string    `json:"grant" doc:"Send it as the Step-Up header."`
	ExpiresAt time.Time `json:"expiresAt"`

	client string
}

// StepUp asks the admin for a one-time code when a request is risky. It is safe for concurrent use.
type StepUp struct {
	path    string
	now     func() time.Time
	changes Limiter

	mu     sync.Mutex
	grants map[string]Grant
	// offered is the secret of an enrolment that waits for its first code.
	offered offer
}

// NewStepUp keeps its state in dir.
func NewStepUp(dir string, now func() time.Time) *StepUp {
	return &StepUp{
		path: filepath.Join(dir, "step-up.json"), now: now, grants: map[string]Grant{},
		changes: Limiter{PerSecond: BurstSize / 60.0, Burst: BurstSize},
	}
}

// Admit returns a *Needed if the caller's address is new. Before enrolment no address is.
func (s *StepUp) Admit(c Caller) error {
	state, err := s.read()
	if err != nil || state.Secret == "" || s.now().Sub(state.Known[c.Client]) < knownFor {
		return err
	}
	return &Needed{Risk: NewAddress, Enrolled: true}
}

// Allow counts a change, and returns a *Needed if it is risky and the caller has no fresh grant.
func (s *StepUp) Allow(c Caller, destructive bool) error {
	risk := Destructive
	switch calm := s.changes.Take("", s.now()); {
	case s.Fresh(c), calm && !destructive:
		return nil
	case !destructive:
		risk = Burst
	}
	enrolled, err := s.Enrolled()
	if err != nil {
		return err
	}
	return &Needed{Risk: risk, Enrolled: enrolled}
}

// Fresh reports whether the caller holds a grant that is its own and still good.
func (s *StepUp) Fresh(c Caller) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	grant, ok := s.grants[c.Grant]
	return ok && grant.client == c.Client && s.now().Before(grant.ExpiresAt)
}

// Enrolled reports whether an authenticator has been set up.
func (s *StepUp) Enrolled() (bool, error) {
	state, err := s.read()
	return state.Secret != "", err
}

// ErrNotEnrolled is the error of a code that nothing could have made.
var ErrNotEnrolled = errors.New("no authenticator is set up; ask for an enrolment first")

// Verify trades a code for a grant, and remembers the caller's address.
func (s *StepUp) Verify(c Caller, code string) (Grant, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.redeem(c, code, "")
}

// redeem checks the code against a new secret, or else the enrolled one. The caller holds the lock.
func (s *StepUp) redeem(c Caller, code, secret string) (Grant, error) {
	now := s.now()
	var refusal error
	err := s.update(func(state *state) {
		if refusal = state.try(code, secret, now); refusal == nil {
			maps.DeleteFunc(state.Known, func(_ string, at time.Time) bool { return secret != "" || now.Sub(at) > knownFor })
			state.Known[c.Client] = now.UTC().Truncate(time.Second)
		}
	})
	if err != nil {
		return Grant{}, err
	} else if refusal != nil {
		return Grant{}, refusal
	}
	// A new authenticator revokes the grants of the old one.
	maps.DeleteFunc(s.grants, func(_ string, g Grant) bool { return secret != "" || now.After(g.ExpiresAt) })
	grant := Grant{Token: rand.Text(), ExpiresAt: now.Add(GrantLife).UTC(), client: c.Client}
	s.grants[grant.Token] = grant
	return grant, nil
}
