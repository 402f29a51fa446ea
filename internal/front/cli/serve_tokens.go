package cli

import (
	"net"
	"os"
	"strings"

	"github.com/surefoot/surefoot/internal/front/server/access"
)

// shortToken is the length below which a token could be a word that someone guesses.
const shortToken = 16

type serveTokens struct {
	access.Tokens
	// file holds the admin token, unless the environment gave it. made is set at the first start.
	file string
	made bool
}

func readTokens(dir string) (t serveTokens, err error) {
	t.Tokens = access.Tokens{
		access.Admin:     strings.TrimSpace(os.Getenv("SUREFOOT_ADMIN_TOKEN")),
		access.Extension: strings.TrimSpace(os.Getenv("SUREFOOT_EXT_TOKEN")),
		access.Resets:    strings.TrimSpace(os.Getenv("SUREFOOT_RESETS_TOKEN")),
	}
	if t.Tokens[access.Admin] == "" {
		t.Tokens[access.Admin], t.file, t.made, err = access.AdminToken(dir)
	}
	return t, err
}

// announceServer says where the server is, and how to get in.
func announceServer(a *app, address string, bound net.Addr, tokens serveTokens) {
	for _, scope := range []access.Scope{access.Admin, access.Extension, access.Resets} {
		if token := tokens.Tokens[scope]; token != "" && len(token) < shortToken {
			a.err.warn("the %s token is short enough to guess; give it %d random characters or more", scope, shortToken)
		}
	}
	if at, ok := bound.(*net.TCPAddr); ok && !at.IP.IsLoopback() && strings.HasPrefix(address, "http:") {
		a.err.warn("tokens and identities cross the network unencrypted; give --tls-cert, or put a proxy with TLS in front")
	}
	if a.json {
		a.out.json(struct {
			URL       string `json:"url"`
			TokenFile string `json:"adminTokenFile,omitempty"`
		}{address, tokens.file})
		return
	}
	a.out.line("The console is at %s", a.out.paint(bold, address))
	switch {
	// Output that goes elsewhere than a terminal ends up in logs.
	case tokens.made && a.out.live:
		a.out.line("Sign in with %s, which is kept in %s", a.out.paint(bold, tokens.Tokens[access.Admin]), tokens.file)
	case tokens.file != "":
		a.out.line("Sign in with the token in %s", tokens.file)
	default:
		a.out.line("Sign in with SUREFOOT_ADMIN_TOKEN.")
	}
}
