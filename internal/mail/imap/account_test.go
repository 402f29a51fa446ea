package imap

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-sasl"

	"github.com/surefoot/surefoot/internal/mail/mailtest"
)

// openFails returns the error's message.
func (s *server) openFails(want error) string {
	s.t.Helper()
	_, err := open(s.context(), s.config, s.timing)
	if !errors.Is(err, want) {
		s.t.Fatalf("got %v, want %v", err, want)
	}
	return err.Error()
}

func TestAddresses(t *testing.T) {
	for text, want := range map[string]address{
		"imaps://me@imap.example.com":                  {"me", "imap.example.com", "993", false},
		"IMAPS://Me@Imap.Example.com:1993/":            {"Me", "imap.example.com", "1993", false},
		"imap://me+a@example.com@imap.example.com":     {"me+a@example.com", "imap.example.com", "143", true},
		"imaps://me%40example.com@[::1]:1993":          {"me@example.com", "::1", "1993", false},
		`imaps://corp\me@imap.example.com`:             {`corp\me`, "imap.example.com", "993", false},
		"me@GMail.com":                                 {"me@gmail.com", "imap.gmail.com", "993", false},
		"imaps://me@gmail.com":                         {"me@gmail.com", "imap.gmail.com", "993", false},
		"me@icloud.com":                                {"me", "imap.mail.me.com", "993", false},
		"me@proton.me":                                 {"me@proton.me", "127.0.0.1", "1143", true},
		"imaps://me@example.com@outlook.office365.com": {"me@example.com", "outlook.office365.com", "993", false},
	} {
		if got, err := parseAddress(text); got != want || err != nil {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func TestFaultsInTheConfig(t *testing.T) {
	for want, addresses := range map[error][]string{
		ErrAddress: {"", "imap.example.com", "imaps://imap.example.com", "imaps://me@", "pop3://me@example.com", "imaps://me@example.com:99999",
			"imaps://me@example.com/INBOX", "imaps://me%0d%0a@example.com", "imaps://me:secret", "me@example.com:993", "imaps://me@example.com:secret"},
		ErrPasswordInAddress: {"imaps://me:secret@example.com", "imaps://me@example.com:se/c#r@et%@example.com", "me:secret@gmail.com"},
		ErrUnknownProvider:   {"me@example.com"},
		ErrNeedsOAuth:        {"me@hotmail.com", "imaps://me@example.com@outlook.office365.com"},
		ErrNoPassword:        {"me@gmail.com"},
	} {
		for _, text := range addresses {
			if _, err := newAccount(Config{Address: text}); !errors.Is(err, want) || strings.Contains(err.Error(), "secret") {
				t.Errorf("%q: got %v", text, err)
			}
		}
	}
}

func TestAKnownProviderHasItsOwnAdvice(t *testing.T) {
	a, _ := newAccount(Config{Address: "me@gmail.com", Password: password})
	if err := a.signInError(&imap.Error{Type: imap.StatusResponseTypeNo}, password); !strings.Contains(err.Error(), "myaccount.google.com/apppasswords") {
		t.Error(err)
	}
}

func TestLoginServesAServerWithoutSASL(t *testing.T) {
	s := newServer(t)
	s.mechanisms = nil
	s.start().open()
	if received, _ := s.traffic(); !strings.Contains(received, " LOGIN ") {
		t.Errorf("sent %q", received)
	}
}

func TestAWrongPasswordIsTriedOnce(t *testing.T) {
	s := newServer(t).start()
	s.config.Password = "wrong"
	if s.openFails(ErrPassword); s.signIns.Load() != 1 {
		t.Errorf("%d sign-ins", s.signIns.Load())
	}
}

func TestAPasswordThatIsRefusedLaterIsNotTriedAgain(t *testing.T) {
	s := newServer(t).start()
	m := s.open()
	w := s.watch(m)
	s.refuse.Store(&imap.Error{Type: imap.StatusResponseTypeNo, Text: "Revoked"})
	s.drop()
	_, nextErr := w.Next(s.context())
	if _, watchErr := m.Watch(s.context()); !errors.Is(nextErr, ErrPassword) || !errors.Is(watchErr, ErrPassword) || s.signIns.Load() != 2 {
		t.Errorf("Next: %v; Watch: %v; %d sign-ins", nextErr, watchErr, s.signIns.Load())
	}
}

func TestABusyServerHasNotRefusedThePassword(t *testing.T) {
	s := newServer(t).start()
	s.refuse.Store(&imap.Error{Type: imap.StatusResponseTypeNo, Code: imap.ResponseCodeLimit, Text: "Too many connections"})
	if text := s.openFails(ErrUnreachable); !strings.Contains(text, "Too many connections") {
		t.Error(text)
	}
}

func TestTheServersTextIsMadeSafe(t *testing.T) {
	s := newServer(t).start()
	s.refuse.Store(&imap.Error{Type: imap.StatusResponseTypeBad, Text: "No \x1b[2J\u202e " + password + strings.Repeat(" long", 1000)})
	text := s.openFails(ErrPassword)
	if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) || strings.Contains(text, password) || len(text) > 500 {
		t.Errorf("%q", text)
	}
}

func TestATokenIsAskedForAtEachConnection(t *testing.T) {
	for mechanism, form := range map[string]string{
		"XOAUTH2":        "XOAUTH2 user=mary\x01auth=Bearer good%d\x01\x01",
		sasl.OAuthBearer: "OAUTHBEARER n,a=mary,\x01auth=Bearer good%d\x01\x01",
	} {
		t.Run(mechanism, func(t *testing.T) {
			s := newServer(t)
			s.mechanisms = []string{sasl.Plain, mechanism}
			tokens := []string{"good1", "good2", "expired"}
			s.start().config.Token = func(context.Context) (token string, _ error) {
				token, tokens = tokens[0], tokens[1:]
				return token, nil
			}
			w := s.watch(s.open())
			s.drop()
			s.deliver(inbox, "one")
			s.expect(w, "one")
			s.drop()
			if _, err := w.Next(s.context()); !errors.Is(err, ErrToken) {
				t.Errorf("with an expired token: %v", err)
			}
			s.mu.Lock()
			defer s.mu.Unlock()
			if want := []string{fmt.Sprintf(form, 1), fmt.Sprintf(form, 2)}; !slices.Equal(s.tokens[:2], want) {
				t.Errorf("sent %q", s.tokens)
			}
		})
	}
}

func TestATokenThatCannotBeUsed(t *testing.T) {
	s := newServer(t).start()
	for token, want := range map[string]error{"": ErrNoToken, "token: good": ErrNoToken, "good": ErrNoOAuth} {
		s.config.Token = func(context.Context) (string, error) { return token, nil }
		s.openFails(want)
	}
}

func TestStartTLSComesBeforeThePassword(t *testing.T) {
	s := newServer(t)
	s.scheme = "imap"
	w := s.watch(s.start().open())
	s.deliver(inbox, "one")
	s.expect(w, "one")
	if received, _ := s.traffic(); !strings.HasPrefix(received, "T1 STARTTLS\r\n\x16") {
		t.Errorf("sent %.40q", received)
	}
}

func TestNoPasswordIsSentWithoutTLS(t *testing.T) {
	s := newServer(t)
	s.scheme = "clear"
	s.start().openFails(ErrNoTLS)
	s.config.Address = strings.Replace(s.config.Address, "imap:", "imaps:", 1)
	if s.openFails(ErrNoTLS); s.signIns.Load() > 0 {
		t.Error("the password was sent")
	}
}

func TestOnlyATrustedCertificateGetsThePassword(t *testing.T) {
	for _, scheme := range []string{"imaps", "imap"} {
		t.Run(scheme, func(t *testing.T) {
			s := newServer(t)
			s.scheme, s.certificateIP = scheme, "127.0.0.2"
			own := s.start().config.Certificate
			other := filepath.Join(t.TempDir(), "other.pem")
			_, err := mailtest.SelfSigned(other, "127.0.0.1")
			s.must(err)
			for _, s.config.Certificate = range []string{"", other} {
				s.openFails(ErrUntrusted)
			}
			if s.signIns.Load() > 0 {
				t.Error("the password was sent")
			}
			s.config.Certificate = own
			s.open()
		})
	}
}

func TestCertificateFiles(t *testing.T) {
	s := newServer(t).start()
	text, err := os.ReadFile(s.config.Certificate)
	s.must(err)
	s.must(os.WriteFile(s.config.Certificate, []byte("\ufeff"+strings.ReplaceAll(string(text), "\n", "\r\n")), 0o600))
	s.open()
	s.must(os.WriteFile(s.config.Certificate, text[:100], 0o600))
	for _, s.config.Certificate = range []string{s.config.Certificate, t.TempDir(), s.config.Certificate + ".absent"} {
		s.openFails(ErrCertificateFile)
	}
}
