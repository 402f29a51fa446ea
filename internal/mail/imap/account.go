package imap

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"strings"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
	"github.com/emersion/go-sasl"
)

// An account makes signed-in connections.
type account struct {
	address
	tls      *tls.Config
	password string
	token    func(ctx context.Context) (string, error)
}

func newAccount(config Config) (a account, err error) {
	a.password, a.token = config.Password, config.Token
	if a.address, err = parseAddress(config.Address); err != nil {
		return a, err
	}
	if a.tls, err = tlsConfig(a.host, config.Certificate); err != nil || a.token != nil {
		return a, err
	}
	if providerOfServer(a.address).oauthOnly {
		return a, a.needsOAuth()
	}
	if a.password == "" {
		return a, fmt.Errorf("%w for %s at %s", ErrNoPassword, a.user, a.host)
	}
	return a, nil
}

func (a account) needsOAuth() error {
	return fmt.Errorf("%w: %s needs OAuth; sign in with an access token", ErrNeedsOAuth, a.host)
}

func (a account) connect(ctx context.Context, t timing) (*connection, error) {
	// The token comes first, as getting it may take longer than the server waits for a sign-in.
	secret, err := a.secret(ctx, t)
	if err != nil {
		return nil, err
	}
	c, err := dial(ctx, a.address, a.tls, t.answer)
	if err != nil {
		return nil, a.dialError(err)
	}
	if err := c.do(ctx, func() error { return a.signIn(c.client, secret) }); err != nil {
		c.close()
		return nil, a.signInError(err, secret)
	}
	if err := c.readCapabilities(ctx); err != nil {
		c.close()
		return nil, a.connectionError(err)
	}
	return c, nil
}

// secret returns the password, or a fresh token.
func (a account) secret(ctx context.Context, t timing) (string, error) {
	if a.token == nil {
		return a.password, nil
	}
	ctx, cancel := context.WithTimeout(ctx, t.outage)
	defer cancel()
	token, err := a.token(ctx)
	if err != nil {
		return "", fmt.Errorf("%w: %w", ErrNoToken, err)
	}
	if token == "" || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", fmt.Errorf("%w: what was given is empty, or more than one word; give only the access token", ErrNoToken)
	}
	return token, nil
}

// signIn makes at most one attempt, so that a wrong password counts once against the account.
func (a account) signIn(client *imapclient.Client, secret string) error {
	offered, err := client.Capability().Wait()
	switch oauth := a.token != nil; {
	case err != nil:
		return errors.New(err.Error()) // not wrapped, as it is no refusal of the secret
	case oauth && offered.Has(imap.AuthCap("XOAUTH2")):
		return client.Authenticate(xoauth2{a.user, secret})
	case oauth && offered.Has(imap.AuthCap(sasl.OAuthBearer)):
		return client.Authenticate(sasl.NewOAuthBearerClient(&sasl.OAuthBearerOptions{Username: a.user, Token: secret}))
	case oauth:
		return fmt.Errorf("%w: %s does not offer OAuth; sign in with a password", ErrNoOAuth, a.host)
	case offered.Has(imap.AuthCap(sasl.Plain)):
		return client.Authenticate(sasl.NewPlainClient("", a.user, secret))
	case offered.Has(imap.CapLoginDisabled):
		return a.needsOAuth()
	}
	return client.Login(a.user, secret).Wait()
}

func (a account) dialError(err error) error {
	if untrusted, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("%w at %s (%s); check the server's name, or trust its own certificate", ErrUntrusted, a.hostPort(), printable(untrusted.Err.Error()))
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok && !a.startTLS {
		return fmt.Errorf("%w at the start on %s; write imap:// for STARTTLS, or use its TLS port, usually 993", ErrNoTLS, a.hostPort())
	}
	if answer, ok := refusal(err); ok && a.startTLS && answer.Type != imap.StatusResponseTypeBye {
		return fmt.Errorf("%w on %s, so nothing was sent; write imaps:// with its TLS port, usually 993", ErrNoTLS, a.hostPort())
	}
	return a.connectionError(err)
}

func (a account) signInError(err error, secret string) error {
	if bearer, ok := errors.AsType[*sasl.OAuthBearerError](err); ok {
		err = &imap.Error{Text: bearer.Status}
	}
	answer, refused := refusal(err)
	if answer != nil {
		// Some servers quote a command that they do not accept.
		answer.Text = printable(strings.ReplaceAll(answer.Text, secret, "…"))
	}
	switch {
	case errors.Is(err, ErrNoOAuth) || errors.Is(err, ErrNeedsOAuth):
		return err
	case !refused:
		return a.connectionError(err)
	case a.token != nil:
		return fmt.Errorf("%w of %s at %s (“%s”); get a fresh one that allows IMAP", ErrToken, a.user, a.host, answer.Text)
	}
	return fmt.Errorf("%w of %s at %s (“%s”); %s", ErrPassword, a.user, a.host, answer.Text, cmp.Or(providerOfServer(a.address).advice, generalAdvice))
}

// xoauth2 is the SASL mechanism of Google and Microsoft, which go-sasl lacks.
type xoauth2 struct{ user, token string }

func (x xoauth2) Start() (string, []byte, error) {
	return "XOAUTH2", []byte("user=" + x.user + "\x01auth=Bearer " + x.token + "\x01\x01"), nil
}

// Next ends the exchange, as the only challenge is an error report.
func (xoauth2) Next(report []byte) ([]byte, error) { return nil, &imap.Error{Text: string(report)} }
