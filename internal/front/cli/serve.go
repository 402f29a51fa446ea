package cli

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/front/server"
	"github.com/surefoot/surefoot/internal/jobs/client"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store"
	"github.com/surefoot/surefoot/internal/store/transfer"
)

type serveFlags struct {
	clientFlags
	queue            queueFlags
	config           server.Config
	listen           string
	names            []string
	certificate, key string
}

func serveCommand(a *app) *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the HTTP API and the console",
		Long: "Serve the HTTP API and the console. The admin token is SUREFOOT_ADMIN_TOKEN, or else is made at the\n" +
			"first start. SUREFOOT_EXT_TOKEN is for the extension, and SUREFOOT_RESETS_TOKEN for queueing jobs.",
		Example: "  surefoot serve\n  surefoot serve --listen :8443 --server-name ops.example.com --tls-cert cert.pem --tls-key key.pem",
		Args:    takes(0, 0),
		RunE:    func(cmd *cobra.Command, _ []string) error { return runServer(cmd.Context(), a, &f) },
	}
	f.addUnattended(cmd)
	f.queue.add(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.listen, "listen", "127.0.0.1:7411", "the `address` to listen on; port 0 takes a free one")
	flags.StringSliceVar(&f.names, "server-name", nil, "a host `name` to answer to, besides localhost and IP addresses; may be repeated")
	flags.StringVar(&f.certificate, "tls-cert", "", "a PEM `file` with the certificate, to serve HTTPS")
	flags.StringVar(&f.key, "tls-key", "", "a PEM `file` with its key")
	flags.BoolVar(&f.config.BehindProxy, "behind-proxy", false, "take the client's address from X-Forwarded-For")
	flags.IntVar(&f.config.MaxRuns, "max-runs", server.DefaultMaxRuns, "the `number` of runs that may be live at once")
	flags.DurationVar(&f.config.Idle, "idle", server.DefaultIdle, "how long a recording or the debugger waits for you")
	return cmd
}

func runServer(ctx context.Context, a *app, f *serveFlags) error {
	if err := f.configure(a); err != nil {
		return err
	}
	listener, address, err := f.openListener()
	if err != nil {
		return err
	}
	defer listener.Close()
	runner, err := f.clientFlags.config(a, client.Never)
	if err != nil {
		return err
	}
	if err := moveServerAudit(ctx, a); err != nil {
		a.err.warn("the audit log in the data folder was not copied to the database: %s", err)
	}
	runner.Store = store.WithCache(runner.Store)
	f.config.Store = runner.Store
	if f.config.Client, err = client.Open(runner); err != nil {
		return err
	}
	defer f.config.Client.Close()
	tokens, err := readTokens(f.config.Dir)
	if err != nil {
		return err
	}
	f.config.Tokens = tokens.Tokens
	stopQueue, err := f.queue.start(ctx, a, &f.config)
	if err != nil {
		return err
	}
	defer stopQueue()
	s, err := server.New(f.config)
	if err != nil {
		return err
	}
	announceServer(a, address, listener.Addr(), tokens)
	if enrolled, _ := s.Enrolled(); !enrolled {
		a.err.line("Set up an authenticator under Access. Until you do, anyone with the token can.")
	}
	defer context.AfterFunc(ctx, func() { a.err.line(stopping) })()
	return s.Serve(ctx, listener)
}

func (f *serveFlags) configure(a *app) error {
	if f.config.MaxRuns < 1 || f.config.Idle <= 0 {
		return errors.New("--max-runs and --idle must be above 0")
	}
	for _, name := range f.names {
		at, err := site.Parse(name)
		if err != nil {
			return fmt.Errorf("--server-name: %w", err)
		}
		// A key has lost its "www.".
		f.config.Names = append(f.config.Names, site.Host(strings.Split(at.Entry, "/")[2]))
	}
	if host, _, _ := net.SplitHostPort(f.listen); host != "" {
		f.config.Names = append(f.config.Names, strings.ToLower(host))
	}
	folder, err := a.dataFolder()
	f.config.Dir, f.config.Version, f.config.Log = filepath.Join(folder, "server"), version(), slog.New(slog.NewTextHandler(a.err.w, nil))
	return err
}

// openListener also returns the URL at which a browser on this machine finds the server.
func (f *serveFlags) openListener() (_ net.Listener, address string, _ error) {
	var secure *tls.Config
	if f.certificate != "" || f.key != "" {
		pair, err := tls.LoadX509KeyPair(f.certificate, f.key)
		if err != nil {
			return nil, "", fmt.Errorf("--tls-cert and --tls-key must name a certificate and its key: %w", err)
		}
		secure = &tls.Config{Certificates: []tls.Certificate{pair}, NextProtos: []string{"h2", "http/1.1"}}
	}
	listener, err := net.Listen("tcp", f.listen)
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		return nil, "", fmt.Errorf("cannot listen on %.80q: %w; give --listen another address, such as 127.0.0.1:8080", f.listen, failed.Err)
	} else if err != nil {
		return nil, "", err
	}
	address = listener.Addr().String()
	if at := listener.Addr().(*net.TCPAddr); at.IP.IsUnspecified() {
		address = fmt.Sprint("localhost:", at.Port)
	}
	if secure != nil {
		return tls.NewListener(listener, secure), "https://" + address, nil
	}
	return listener, "http://" + address, nil
}

// moveServerAudit gives a database the audit log that an earlier release kept beside it.
func moveServerAudit(ctx context.Context, a *app) error {
	files, err := a.files()
	if err != nil || a.database == nil {
		return err
	}
	return transfer.ServerAudit(ctx, files, a.database)
}
