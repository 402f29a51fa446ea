package access

import (
	"bytes"
	"encoding/base64"
	"errors"
	"image/png"
	"time"

	"github.com/pquerna/otp/totp"
)

// offerLife is time enough to install an authenticator.
const offerLife = 15 * time.Minute

// An Enrolment is what an authenticator needs.
type Enrolment struct {
	Secret string `json:"secret"`
	URI    string `json:"uri"`
	QRCode string `json:"qrCode" doc:"The URI as a PNG, in a data: URL."`
}

type offer struct {
	secret, client string
	// replaces is the secret that was enrolled when the offer was made.
	replaces string
	until    time.Time
}

// ErrNoOffer is the error of a first code that comes without an enrolment, or too late.
var ErrNoOffer = errors.New("no enrolment is waiting for its first code; ask for a new one")

// Offer begins an enrolment. To replace an authenticator takes a code from it.
func (s *StepUp) Offer(c Caller, account string) (Enrolment, error) {
	state, err := s.read()
	if err != nil {
		return Enrolment{}, err
	}
	if state.Secret != "" && !s.Fresh(c) {
		return Enrolment{}, &Needed{Risk: Destructive, Enrolled: true}
	}
	key, err := totp.Generate(totp.GenerateOpts{Issuer: "surefoot", AccountName: account})
	if err != nil {
		return Enrolment{}, err
	}
	picture, err := key.Image(400, 400)
	var encoded bytes.Buffer
	if err == nil {
		err = png.Encode(&encoded, picture)
	}
	if err != nil {
		return Enrolment{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.offered = offer{secret: key.Secret(), client: c.Client, replaces: state.Secret, until: s.now().Add(offerLife)}
	return Enrolment{key.Secret(), key.URL(), "data:image/png;base64," + base64.StdEncoding.EncodeToString(encoded.Bytes())}, nil
}

// Enrol ends an enrolment with the authenticator's first code. Until then the old one holds.
func (s *StepUp) Enrol(c Caller, code string) (Grant, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	state, err := s.read()
	if err != nil {
		return Grant{}, err
	}
	if o := s.offered; s.now().After(o.until) || o.client != c.Client || o.replaces != state.Secret {
		return Grant{}, ErrNoOffer
	}
	grant, err := s.redeem(c, code, s.offered.secret)
	if err == nil {
		s.offered = offer{}
	}
	return grant, err
}
