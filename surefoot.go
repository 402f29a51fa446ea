// Package surefoot changes or resets the password of the user's own
// account, in a real browser. It learns each flow once, stores it as a script
// and replays it, proving before each action that the element is the one it learned.
//
// Whatever comes of a run is a [Result]. An error means that no run took place.
package surefoot

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/jobs/client"
	"github.com/surefoot/surefoot/internal/jobs/flows"
	"github.com/surefoot/surefoot/internal/model"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store"
	"github.com/surefoot/surefoot/internal/store/postgres"
)

// Config says where a [Client] keeps its data and which browser it uses. Only
// Data must be set: a client reads none of the SUREFOOT_ variables.
type Config struct {
	// Data is the folder for scripts, the commit journal and evidence. Many processes may share it.
	Data string
	// Database is the postgres:// URL of a database that keeps all but the evidence instead, for many machines to share.
	Database string
	// Secret goes into the key of the saved sign-ins, and keys the database's journal of commits. All who share the database need the same; the command reads it from SUREFOOT_SECRET.
	Secret string
	// Browser is the path of a Chromium, or the ws:// URL of a remote one. When it is empty, an installed one is used.
	Browser string
	// Headed shows the window, and hands any challenge to the person at it.
	Headed bool
	// Cooldown is how long after a commit the same identity is refused at the
	// same site. 0 means ten minutes, and a negative value none.
	Cooldown time.Duration
	// AllowPrivate lets the browser reach private and loopback addresses.
	AllowPrivate bool
	// NameBand is how far an element's name may be from the one first learned,
	// as edit distance over length. 0 means 0.20.
	NameBand float64
	// Model, if set, is asked where the rules run out: "anthropic", "anthropic:ID", "openai:ID",
	// or the URL of an OpenAI-compatible server, with the model's id after a "#". ModelKey is its key.
	Model, ModelKey string
}

// A Request is one run to be made.
type Request struct {
	// Site is a domain, or the URL of any of its pages. A playbook names its own.
	Site string
	// Identity is the account's email address or user name. It is never stored.
	Identity string
	// Values fill further fields and placeholders, by name.
	Values map[string]string
	// Secrets are values that are never shown or stored, and go to one site only.
	Secrets map[string]Secret
	// AllowHosts are hosts outside the site's domain that may see the identity.
	AllowHosts []string
	// AllowUploads are the files that a flow's steps may upload, and folders of such files.
	AllowUploads []string
	// Locale is the browser's language, such as "de". It defaults to the script's, else "en-US".
	Locale string
	// DryRun stops before the first step that may send something.
	DryRun bool
	// KeepOpen leaves the page to the person if a code or other input is needed.
	// It stays until the client is closed, and needs Config.Headed.
	KeepOpen bool
	// OnEvent, if set, is called with the run's progress, on the caller's goroutine.
	OnEvent func(Event)
}

// A Client runs flows in one browser, each in a context of its own. It is safe for concurrent use.
type Client struct {
	inner  *client.Client
	store  store.Store
	headed bool
	// database is nil with a data folder alone.
	database *postgres.Store
}

// Open returns a client. Its browser starts with the first run.
func Open(config Config) (*Client, error) {
	if config.Data == "" {
		return nil, errors.New("surefoot: Config.Data is empty; name a folder for the scripts")
	}
	files, err := store.Open(config.Data)
	if err != nil {
		return nil, refusal{err}
	}
	inner := client.Config{
		Store: files, Browser: browser.Options{Location: config.Browser, Headed: config.Headed},
		Cooldown: config.Cooldown, Band: config.NameBand, Secret: config.Secret,
	}
	if config.Cooldown == 0 {
		inner.Cooldown = client.DefaultCooldown
	}
	if config.AllowPrivate {
		inner.Private = client.Always
	}
	if config.Model != "" {
		key := map[string]string{model.KeyVariable: config.ModelKey}
		if inner.Model, err = model.Open(config.Model, func(name string) string { return key[name] }); err != nil {
			return nil, refusal{err}
		}
	}
	c := &Client{headed: config.Headed}
	if config.Database != "" {
		if c.database, err = postgres.Open(postgres.Config{URL: config.Database, Secret: config.Secret, Evidence: files}); err != nil {
			return nil, refusal{err}
		}
		inner.Store = c.database
	}
	c.store = inner.Store
	if c.inner, err = client.Open(inner); err != nil {
		c.closeDatabase()
		return nil, refusal{err}
	}
	return c, nil
}

// A Secret is a password, a code or a key, with the site that it is for.
type Secret struct{ Text, Site string }

// Reset asks the site for a password reset. It replays the site's script. Where there
// is none or it no longer fits, it follows the site's playbook or learns the flow.
//
// The run ends with ctx, or after two minutes (ten with a window) if ctx has no deadline.
func (c *Client) Reset(ctx context.Context, request Request) (Result, error) {
	where, err := site.Parse(request.Site)
	if err != nil {
		return Result{}, refusal{err}
	}
	return c.run(ctx, engine.Job{Flow: reset.Request, Site: where}, request)
}

// Run follows a playbook, given as JSON, for any flow. A success is stored, and
// the next run of the same playbook replays it.
func (c *Client) Run(ctx context.Context, playbookJSON []byte, request Request) (Result, error) {
	book, err := playbook.Parse(playbookJSON)
	if err != nil {
		return Result{}, refusal{fmt.Errorf("playbook: %w", err)}
	}
	return c.run(ctx, flows.Job(book), request)
}

func (c *Client) run(ctx context.Context, job engine.Job, request Request) (_ Result, err error) {
	job = jobFor(job, request)
	if job.Uploads, err = flows.Uploads(request.AllowUploads); err != nil {
		return Result{}, refusal{err}
	}
	if deadline, ok := ctx.Deadline(); ok {
		job.Timeout = max(time.Until(deadline), 1)
	}
	if request.KeepOpen {
		if !c.headed {
			return Result{}, errors.New("surefoot: KeepOpen needs a window; set Config.Headed")
		}
		job.Keep = func(<-chan struct{}) {}
	}
	result, err := c.inner.Run(ctx, job)
	if err != nil {
		return Result{}, refusal{err}
	}
	return resultOf(result), nil
}

// Close interrupts the runs that are under way, waits for them, and ends the browser.
func (c *Client) Close() error {
	c.inner.Close()
	c.closeDatabase()
	return nil
}

func (c *Client) closeDatabase() {
	if c.database != nil {
		c.database.Close()
	}
}

// jobFor completes a job with what a request says of the account and of its progress.
func jobFor(job engine.Job, request Request) engine.Job {
	job.Identity, job.Values, job.AllowHosts = request.Identity, request.Values, request.AllowHosts
	job.Locale, job.DryRun, job.Secrets = request.Locale, request.DryRun, map[string]engine.Secret{}
	for name, secret := range request.Secrets {
		job.Secrets[name] = engine.Secret(secret)
	}
	if request.OnEvent != nil {
		job.OnEvent = func(e report.Event) {
			request.OnEvent(Event{Kind: string(e.Kind), Text: e.Text, Phase: string(e.Phase)})
		}
	}
	return job
}
