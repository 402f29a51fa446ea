package imap

import (
	"bytes"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"
	"github.com/emersion/go-sasl"

	"github.com/surefoot/surefoot/internal/mail"
	"github.com/surefoot/surefoot/internal/mail/mailtest"
)

const password = "pässword with spaces"

// A server is an IMAP server that records what it is sent, and can be made to fail. Its settings are made before start.
type server struct {
	t      *testing.T
	user   *imapmemserver.User
	config Config
	timing timing

	// scheme is imaps, imap for STARTTLS, or clear for a server without TLS.
	scheme string
	// certificateIP is the name in the certificate.
	certificateIP string
	// hidden matches what is cut from the server's answers, such as a capability.
	hidden     *regexp.Regexp
	mechanisms []string
	// markedJunk is a folder that has the attribute \Junk.
	markedJunk string
	// beforeText is called before a message's text is sent.
	beforeText func() error

	// refuse, if set, is the answer to a sign-in.
	refuse               atomic.Pointer[imap.Error]
	down                 atomic.Bool
	connections, signIns atomic.Int32

	mu       sync.Mutex
	received bytes.Buffer
	sent     int
	conns    []*serverConn
	tokens   []string
}

func newServer(t *testing.T) *server {
	t.Parallel()
	s := &server{
		t: t, user: imapmemserver.NewUser("mary", password), scheme: "imaps", certificateIP: "127.0.0.1", mechanisms: []string{sasl.Plain},
		timing: timing{poll: 5 * time.Millisecond, answer: time.Minute, outage: time.Minute},
	}
	s.must(s.user.Create(inbox, nil))
	s.must(s.user.Create("Junk", nil))
	return s
}

func (s *server) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *server) start() *server {
	certificate := filepath.Join(s.t.TempDir(), "server.pem")
	secure, err := mailtest.SelfSigned(certificate, s.certificateIP)
	s.must(err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	s.must(err)
	s.config = Config{Address: strings.Replace(s.scheme, "clear", "imap", 1) + "://mary@" + listener.Addr().String(), Password: password, Certificate: certificate}
	options := &imapserver.Options{
		InsecureAuth: true, Logger: log.New(io.Discard, "", 0),
		NewSession: func(*imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
			return &session{imapmemserver.NewUserSession(s.user), s}, nil, nil
		},
	}
	if s.scheme == "imap" {
		options.TLSConfig = secure
	}
	imapServer := imapserver.New(options)
	go func() { _ = imapServer.Serve(serverListener{listener, s, secure}) }()
	s.t.Cleanup(func() {
		_ = listener.Close()
		s.drop()
	})
	return s
}

type serverListener struct {
	net.Listener
	server *server
	secure *tls.Config
}

func (l serverListener) Accept() (net.Conn, error) {
	socket, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	s := l.server
	s.connections.Add(1)
	if s.down.Load() {
		_ = socket.Close()
	}
	conn := &serverConn{Conn: socket, socket: socket, server: s}
	if s.scheme == "imaps" {
		conn.Conn = tls.Server(socket, l.secure)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.conns = append(s.conns, conn)
	return conn, nil
}

type serverConn struct {
	net.Conn
	socket net.Conn
	server *server
	silent atomic.Bool
}

func (c *serverConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	c.server.received.Write(p[:n])
	return n, err
}

func (c *serverConn) Write(p []byte) (int, error) {
	if c.silent.Load() {
		return len(p), nil
	}
	c.server.mu.Lock()
	c.server.sent += len(p)
	c.server.mu.Unlock()
	shown := p
	if c.server.hidden != nil {
		shown = c.server.hidden.ReplaceAll(p, nil)
	}
	_, err := c.Conn.Write(shown)
	return len(p), err
}

func (s *server) eachConn(do func(*serverConn)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, conn := range s.conns {
		do(conn)
	}
}

// drop closes the present connections.
func (s *server) drop() { s.eachConn(func(c *serverConn) { _ = c.socket.Close() }) }

// silence keeps the present connections open, but stops their answers.
func (s *server) silence() { s.eachConn(func(c *serverConn) { c.silent.Store(true) }) }

// traffic returns all that the client has sent, and the number of bytes that it was sent.
func (s *server) traffic() (received string, sent int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.received.String(), s.sent
}

type session struct {
	*imapmemserver.UserSession
	server *server
}

func (s *session) Login(user, password string) error {
	s.server.signIns.Add(1)
	if answer := s.server.refuse.Load(); answer != nil {
		return answer
	}
	return s.server.user.Login(user, password)
}

func (s *session) AuthenticateMechanisms() []string { return s.server.mechanisms }

func (s *session) Authenticate(mechanism string) (sasl.Server, error) {
	if mechanism == sasl.Plain {
		return sasl.NewPlainServer(func(_, user, password string) error { return s.Login(user, password) }), nil
	}
	return oauthServer{s.server, mechanism}, nil
}

// An oauthServer accepts a token that begins with "good", and reports any other in a challenge, as Gmail does.
type oauthServer struct {
	*server
	mechanism string
}

func (o oauthServer) Next(response []byte) ([]byte, bool, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.tokens = append(o.tokens, o.mechanism+" "+string(response))
	if !bytes.Contains(response, []byte("Bearer good")) {
		return []byte(`{"status":"invalid_token"}`), false, nil
	}
	return nil, true, nil
}

func (s *session) List(w *imapserver.ListWriter, ref string, patterns []string, options *imap.ListOptions) error {
	if s.server.markedJunk != "" {
		_ = w.WriteList(&imap.ListData{Mailbox: s.server.markedJunk, Delim: '/', Attrs: []imap.MailboxAttr{imap.MailboxAttrJunk}})
	}
	return s.UserSession.List(w, ref, patterns, options)
}

func (s *session) Fetch(w *imapserver.FetchWriter, set imap.NumSet, options *imap.FetchOptions) error {
	if s.server.beforeText != nil && !options.RFC822Size {
		if err := s.server.beforeText(); err != nil {
			return err
		}
	}
	return s.UserSession.Fetch(w, set, options)
}

// Idle also announces what came just before it, as real servers do and imapmemserver does not.
func (s *session) Idle(w *imapserver.UpdateWriter, stop <-chan struct{}) error {
	for {
		if err := s.Poll(w, true); err != nil {
			return err
		}
		select {
		case <-stop:
			return nil
		case <-time.After(time.Millisecond):
		}
	}
}

// message makes a mail whose text is its name.
func message(name string) []byte {
	return fmt.Appendf(nil, "Message-ID: <%s@example.com>\r\nSubject: Hello\r\n\r\n%[1]s", name)
}

func (s *server) put(folder string, raw []byte, received time.Time) {
	s.t.Helper()
	_, err := s.user.Append(folder, bytes.NewReader(raw), &imap.AppendOptions{Time: received})
	s.must(err)
}

func (s *server) deliver(folder string, names ...string) {
	s.t.Helper()
	for _, name := range names {
		s.put(folder, message(name), time.Now())
	}
}

// move does what the owner's mail client would.
func (s *server) move(from string, uid imap.UID, to string) {
	client := imapmemserver.NewUserSession(s.user)
	defer client.Close()
	_, err := client.Select(from, nil)
	if err == nil {
		_, err = client.Copy(imap.UIDSetNum(uid), to)
	}
	if err == nil {
		err = client.Store(nil, imap.UIDSetNum(uid), &imap.StoreFlags{Op: imap.StoreFlagsAdd, Silent: true, Flags: []imap.Flag{imap.FlagDeleted}}, nil)
	}
	if err == nil {
		err = client.Expunge(nil, nil)
	}
	if err != nil {
		s.t.Error(err)
	}
}

// offline makes a change that the client sees only when it is complete.
func (s *server) offline(change func()) {
	s.down.Store(true)
	s.drop()
	change()
	s.down.Store(false)
}

// context ends only so that a test that would hang fails.
func (s *server) context() context.Context {
	ctx, cancel := context.WithTimeout(s.t.Context(), time.Minute)
	s.t.Cleanup(cancel)
	return ctx
}

func (s *server) open() *Mailbox {
	s.t.Helper()
	m, err := open(s.context(), s.config, s.timing)
	s.must(err)
	s.t.Cleanup(func() { _ = m.Close() })
	return m
}

func (s *server) watch(m *Mailbox) mail.Watcher {
	s.t.Helper()
	w, err := m.Watch(s.context())
	s.must(err)
	return w
}

func (s *server) expect(w mail.Watcher, names ...string) {
	s.t.Helper()
	for _, name := range names {
		got, err := w.Next(s.context())
		if err != nil || !bytes.Equal(got, message(name)) {
			s.t.Fatalf("waiting for %s, got %.100q, %v", name, got, err)
		}
	}
}

// expectNoMore has a last mail arrive after a whole scan. Any other would come before it.
func (s *server) expectNoMore(m *Mailbox, w mail.Watcher) {
	s.t.Helper()
	s.watch(m)
	s.deliver(inbox, "last")
	s.expect(w, "last")
}

func names(prefix string, n int) (names []string) {
	for i := range n {
		names = append(names, fmt.Sprint(prefix, i))
	}
	return names
}
