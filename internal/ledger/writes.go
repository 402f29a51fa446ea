package ledger

import "sync/atomic"

// writes are the requests that were seen to leave the browser, with a permit or without.
type writes struct {
	count        atomic.Int64
	withIdentity atomic.Bool
}

// DryRun reports whether the run must send nothing.
func (l *Ledger) DryRun() bool { return l.config.DryRun }

// NoteWrite notes a request that an action has caused, and that may change something. It may be called from any goroutine.
func (l *Ledger) NoteWrite(withIdentity bool) {
	if l.writes.count.Add(1); withIdentity {
		l.writes.withIdentity.Store(true)
	}
}

// Writes counts those that were noted. A nil ledger has none.
func (l *Ledger) Writes() int64 {
	if l == nil {
		return 0
	}
	return l.writes.count.Load()
}

// Sent reports whether the run may have changed anything at the site, so that it is not safe to repeat.
func (l *Ledger) Sent() bool { return l.Committed() || l.Writes() > 0 }

// SentIdentity reports whether the run may have asked the site to act for the account.
func (l *Ledger) SentIdentity() bool { return l.Committed() || l.writes.withIdentity.Load() }
