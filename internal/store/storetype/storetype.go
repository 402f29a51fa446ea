// Package storetype names what every kind of store offers.
//
// It imports only formats.
package storetype

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/audit"
	"github.com/surefoot/surefoot/internal/flow/history"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
)

// A Store keeps all that runs learn. The methods of store.Files say what each
// one promises, and storetest holds every kind of store to it.
type Store interface {
	Writable(ctx context.Context) error

	Get(ctx context.Context, key string) (*script.File, error)
	Lookup(ctx context.Context, key string) (*script.File, error)
	Domains(ctx context.Context) ([]string, error)
	Update(ctx context.Context, key string, change func(*script.File) error) error
	Trash(ctx context.Context, key string) ([]script.Trashed, error)
	Restore(ctx context.Context, key, id string) (*script.Script, error)

	Playbook(ctx context.Context, key string) (*playbook.Playbook, error)
	Playbooks(ctx context.Context, domain string) ([]string, error)
	UpdatePlaybook(ctx context.Context, key string, change func(*playbook.Playbook) (*playbook.Playbook, error)) error
	PlaybookText(ctx context.Context, key string) ([]byte, error)
	UpdatePlaybookText(ctx context.Context, key string, change func(old []byte) ([]byte, error)) error

	Named(ctx context.Context, kind Kind, name string) ([]byte, error)
	Names(ctx context.Context, kind Kind) ([]string, error)
	UpdateNamed(ctx context.Context, kind Kind, name string, change func(old []byte) ([]byte, error)) error

	Annotation(ctx context.Context, key string) (annotation.Annotation, error)
	Annotations(ctx context.Context) (map[string]annotation.Annotation, error)
	Annotate(ctx context.Context, key string, change func(*annotation.Annotation)) error

	Sign(ctx context.Context, text string) (string, error)
	LockSite(ctx context.Context, key string) (unlock func(), err error)
	LastCommit(ctx context.Context, key, identity string) (time.Time, error)
	RecordCommit(ctx context.Context, commit Commit) (withdraw func() error, err error)
	Receipt(ctx context.Context, key, identity string) (*Record, error)
	UpdateReceipt(ctx context.Context, key, identity string, change func(*Record) (*Record, error)) error

	Log(ctx context.Context, decisions ...report.Decision) error
	ReadLog(ctx context.Context, each func(report.Decision)) (skipped int, err error)
	History(ctx context.Context, key string) ([]history.Run, error)
	AddHistory(ctx context.Context, key string, runs ...history.Run) error
	Audit(ctx context.Context, entries ...audit.Entry) error
	ReadAudit(ctx context.Context, q audit.Query) ([]audit.Entry, error)
	SaveEvidence(ctx context.Context, runID string, files map[string][]byte) (dir string, err error)
}

// A Kind is a kind of document that is kept under a name and not under a site. The store does not read it.
type Kind string

// The kinds, which are also the names of their folders.
const (
	Flows   Kind = "flows"
	SignIns Kind = "sign-ins"
)

// A Record is an entry of the journal: an account's latest commit, or the
// receipt by which a vault's run knows that it has done the account.
type Record struct {
	RunID string    `json:"runId"`
	Time  time.Time `json:"time"`
	// Result is a receipt's. It is nil until the run has ended.
	Result *report.Result `json:"result,omitempty"`
}

// A Commit is what a run writes to the journal before it makes a site act.
type Commit struct {
	Site, Identity, RunID string
	Time                  time.Time
	// ReceiptSites are the sites under which the account gets a receipt too.
	ReceiptSites []string
	// Admit, if set, is shown the account's last commit and its receipts at those sites. If it
	// fails, nothing is written. No other write to these records comes between the two.
	Admit func(lastCommit time.Time, receipts []*Record) error
}

// Check calls Admit, if there is one. Any of the records may be nil.
func (c *Commit) Check(last *Record, receipts []*Record) error {
	if c.Admit == nil {
		return nil
	}
	return c.Admit(cmp.Or(last, &Record{}).Time, receipts)
}

// A Journal is all the records of a store, by their names, and the secret that the names were made with.
type Journal struct {
	Secret  []byte
	Records map[string]Record
}

// ErrOtherSecret reports a journal whose names mean nothing in the store that it was offered to.
var ErrOtherSecret = errors.New("the two journals were begun with different keys")

// A Movable is a store whose whole content can be copied to another.
type Movable interface {
	Store
	PutTrash(ctx context.Context, t script.Trashed) error
	Journal(ctx context.Context) (Journal, error)
	MergeJournal(ctx context.Context, j Journal) error
}
