package samples_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/surefoot/surefoot/internal/bql/bqltest"
	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/front/cli"
	"github.com/surefoot/surefoot/internal/front/demo"
	"github.com/surefoot/surefoot/internal/front/suite/suitetest"
	"github.com/surefoot/surefoot/internal/store/postgres/pgtest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"surefoot": func() { os.Exit(cli.Main()) }})
}

// A stage is what one script plays on. The demo's site stands in for example.com.
type stage struct {
	site *demo.Site
	// standIns are pairs: words of the docs, and what takes their place.
	standIns []string
}

func stageOf(ts *testscript.TestScript) *stage { return ts.Value("stage").(*stage) }

func setUp(env *testscript.Env) error {
	site, err := demo.Start()
	if err != nil {
		return err
	}
	env.Defer(site.Close)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer listener.Close()
	host, listen := strings.TrimPrefix(site.URL, "http://"), listener.Addr().String()
	env.Values["stage"] = &stage{site, []string{
		"me@example.com", demo.Identity, "https://example.com", site.URL, "example.com", host, "127.0.0.1:7411", listen,
	}}

	// Go and npm find their caches as they do outside.
	for _, v := range os.Environ() {
		if slices.ContainsFunc([]string{"HOME=", "XDG_", "GO", "CGO_"}, func(start string) bool { return strings.HasPrefix(v, start) }) {
			env.Vars = append(env.Vars, v)
		}
	}
	// A site that has no stand-in does not resolve.
	path, err := browser.Find(os.Getenv("SUREFOOT_BROWSER"), false)
	if err != nil {
		return err
	}
	confined := filepath.Join(env.WorkDir, filepath.Base(path))
	env.Vars = append(env.Vars, "ROOT="+root, "SITE="+host, "LISTEN="+listen, "ME="+demo.Identity, "BROWSER="+path, "npm_config_offline=true",
		"SUREFOOT_BROWSER="+confined, "SUREFOOT_DATA="+filepath.Join(env.WorkDir, "data"), "SUREFOOT_COOLDOWN=0s")
	// A short path, as a full browser puts a socket in it.
	env.Setenv("TMPDIR", os.TempDir())
	// With a proxy named, the browser resolves names itself, and so stays confined.
	env.Setenv("auto_proxy", "data:,")
	env.Setenv("CONFINE", browsertest.Options.Flags[0])
	return os.Symlink(filepath.Join(root, "docs", "samples", "testdata", "browser"), confined)
}

func TestSamples(t *testing.T) {
	browsertest.Need(t)
	commands := map[string]func(*testscript.TestScript, []string){
		"run": run, "save": save, "shows": shows,
		// standin WORDS OTHERS holds for the blocks that follow, before any earlier stand-in.
		"standin": func(ts *testscript.TestScript, args []string) {
			stageOf(ts).standIns = slices.Concat(args[:2], stageOf(ts).standIns)
		},
		// mails N checks that the site has sent so many, and deleted nothing.
		"mails": func(ts *testscript.TestScript, args []string) {
			if site := stageOf(ts).site; fmt.Sprint(site.Mails.Load()) != args[0] || site.Deletions.Load() > 0 {
				ts.Fatalf("%d mails, %d deletions", site.Mails.Load(), site.Deletions.Load())
			}
		},
		// button WORDS rewords the site's button.
		"button": func(ts *testscript.TestScript, args []string) {
			design := demo.Original
			design.Button = args[0]
			stageOf(ts).site.Show(design)
		},
		// shop serves the examples' cart at $SHOP/cart.
		"shop": func(ts *testscript.TestScript, _ []string) {
			mux, folder := http.NewServeMux(), filepath.Join(root, "examples", "shop")
			mux.Handle("/", http.FileServer(http.Dir(folder)))
			mux.Handle("/cart", http.RedirectHandler("/before/cart.html", http.StatusFound))
			serve(ts, "SHOP", mux)
		},
		// bql TOKEN starts the stand-in for Browserless at $BQL.
		"bql": func(ts *testscript.TestScript, args []string) {
			chromium, err := browser.Open(t.Context(), browsertest.Options)
			ts.Check(err)
			ts.Defer(chromium.Close)
			serve(ts, "BQL", &bqltest.Server{Token: args[0], Connect: func(ctx context.Context) (tab.Conn, error) { return chromium.NewContext(ctx) }})
		},
		// database makes an empty one at $DATABASE.
		"database": func(ts *testscript.TestScript, _ []string) {
			server, err := pgtest.Start()
			ts.Check(err)
			ts.Defer(server.Close)
			url, err := server.NewDatabase()
			ts.Check(err)
			ts.Setenv("DATABASE", url)
		},
		// sql FILE runs a statement there, and prints what it did.
		"sql": func(ts *testscript.TestScript, args []string) {
			conn, err := pgx.Connect(t.Context(), ts.Getenv("DATABASE"))
			ts.Check(err)
			defer conn.Close(t.Context())
			did, err := conn.Exec(t.Context(), ts.ReadFile(args[0]))
			ts.Check(err)
			fmt.Fprintln(ts.Stdout(), did)
		},
		// playwright installs it, with our package, in the script's folder.
		"playwright": func(ts *testscript.TestScript, _ []string) { ts.Check(suitetest.Install(t.Context(), ts.MkAbs("."))) },
	}
	params := testscript.Params{Dir: "testdata", Setup: setUp, Cmds: map[string]func(*testscript.TestScript, bool, []string){}}
	for name, command := range commands {
		params.Cmds[name] = func(ts *testscript.TestScript, negated bool, args []string) {
			if negated {
				ts.Fatalf("%s cannot be negated", name)
			}
			command(ts, args)
		}
	}
	params.Condition = func(name string) (bool, error) {
		if name != "playwright" {
			return false, fmt.Errorf("there is no condition %q", name)
		}
		return exists("web/node_modules/@playwright/test"), nil
	}
	testscript.Run(t, params)
}

func serve(ts *testscript.TestScript, variable string, handler http.Handler) {
	server := httptest.NewServer(handler)
	ts.Defer(server.Close)
	ts.Setenv(variable, server.URL)
}
