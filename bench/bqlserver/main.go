// Bqlserver is a stand-in for Browserless on this machine, for trying `surefoot --bql`.
// It reads SUREFOOT_BROWSER, and asks for BROWSERLESS_TOKEN if that is set.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/surefoot/surefoot/internal/bql/bqltest"
	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/browser/tab"
)

func main() {
	port := flag.Int("port", 0, "the port on 127.0.0.1 (default is a free one)")
	isolated := flag.Bool("isolated", false, "run each evaluate in a new isolated world")
	flag.Parse()
	if err := serve(*port, *isolated); err != nil && !errors.Is(err, http.ErrServerClosed) {
		log.Fatal(err)
	}
}

func serve(port int, isolated bool) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return err
	}
	chromium, err := browser.Open(ctx, browser.Options{Location: os.Getenv("SUREFOOT_BROWSER")})
	if err != nil {
		return err
	}
	defer chromium.Close()
	bql := &bqltest.Server{
		Connect: func(ctx context.Context) (tab.Conn, error) { return chromium.NewContext(ctx) },
		Token:   os.Getenv("BROWSERLESS_TOKEN"), Isolated: isolated,
	}
	server := &http.Server{ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began := time.Now()
		bql.ServeHTTP(w, r)
		log.Printf("request %d took %s", bql.Requests.Load(), time.Since(began).Round(time.Millisecond))
	})}
	context.AfterFunc(ctx, func() { server.Close() })
	fmt.Printf("http://%s/chromium/bql\n", listener.Addr())
	return server.Serve(listener)
}
