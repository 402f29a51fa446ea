package postgres_test

import (
	"bytes"
	"io"
	"net"
	"net/url"
	"sync/atomic"
	"testing"

	"github.com/surefoot/surefoot/internal/store/postgres"
	"github.com/surefoot/surefoot/internal/store/postgres/pgtest"
)

// A cutter is a client's connection that breaks, once armed, just as the database confirms a transaction.
type cutter struct {
	net.Conn
	armed *atomic.Bool
}

func (c cutter) Write(data []byte) (int, error) {
	if bytes.Contains(data, []byte("COMMIT\x00")) && c.armed.Swap(false) {
		return 0, io.ErrClosedPipe
	}
	return c.Conn.Write(data)
}

func TestARecordWhoseAnswerIsLostLeavesNoCooldown(t *testing.T) {
	pgtest.Shared(t)
	t.Parallel()
	address, err := url.Parse(pgtest.URL(t))
	check(t, err)
	relay, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer relay.Close()
	var armed atomic.Bool
	go func(database string) {
		for {
			client, err := relay.Accept()
			if err != nil {
				return
			}
			if server, err := net.Dial("tcp", database); err == nil {
				go func() { _, _ = io.Copy(server, client); server.Close() }()
				go func() { _, _ = io.Copy(cutter{client, &armed}, server); client.Close() }()
			}
		}
	}(address.Host)
	address.Host = relay.Addr().String()
	s := open(t, postgres.Config{URL: address.String()})
	check(t, s.BindSecret(t.Context()))

	armed.Store(true)
	if commit(t, s, "run") == nil {
		t.Fatal("the answer was not lost")
	}
	if last, err := s.LastCommit(t.Context(), site, identity); err != nil || !last.IsZero() {
		t.Errorf("a commit that was refused is on record at %v, %v", last, err)
	}
}
