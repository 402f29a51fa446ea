package mailtest

import (
	"bytes"
	"crypto/tls"
	"errors"
	"io"
	"log"
	"net"
	"path/filepath"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
)

// A Server is an IMAP server with TLS on loopback. It has one user, with an inbox and a junk folder.
type Server struct {
	// URL is imaps://USER@127.0.0.1:PORT.
	URL, Password string
	// Certificate is the PEM file of its self-signed certificate.
	Certificate string

	user     *imapmemserver.User
	server   *imapserver.Server
	listener net.Listener
}

// StartServer starts a Server, and writes its certificate into dir.
func StartServer(dir string) (*Server, error) {
	const name = "mary"
	s := &Server{Password: "Only-for-tests-1", Certificate: filepath.Join(dir, "mailbox.pem")}
	s.user = imapmemserver.NewUser(name, s.Password)
	if err := errors.Join(s.user.Create("INBOX", nil), s.user.Create("Junk", nil)); err != nil {
		return nil, err
	}
	config, err := SelfSigned(s.Certificate, "127.0.0.1")
	if err != nil {
		return nil, err
	}
	if s.listener, err = tls.Listen("tcp", "127.0.0.1:0", config); err != nil {
		return nil, err
	}
	s.URL = "imaps://" + name + "@" + s.listener.Addr().String()
	users := imapmemserver.New()
	users.AddUser(s.user)
	s.server = imapserver.New(&imapserver.Options{
		Logger: log.New(io.Discard, "", 0),
		NewSession: func(*imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
			return users.NewSession(), nil, nil
		},
	})
	go func() { _ = s.server.Serve(s.listener) }() // it returns when the server is closed
	return s, nil
}

// Deliver puts a message in the inbox.
func (s *Server) Deliver(raw []byte) { s.deliver("INBOX", raw) }

// DeliverJunk puts a message in the junk folder.
func (s *Server) DeliverJunk(raw []byte) { s.deliver("Junk", raw) }

func (s *Server) deliver(folder string, raw []byte) {
	if _, err := s.user.Append(folder, bytes.NewReader(raw), &imap.AppendOptions{}); err != nil {
		panic(err) // only if a client has deleted the folder
	}
}

// Close ends the server and its connections.
func (s *Server) Close() {
	_ = s.server.Close()
	// The server does not know the listener until Serve has begun.
	_ = s.listener.Close()
}
