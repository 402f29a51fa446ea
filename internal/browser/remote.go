package browser

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/coder/websocket"

	"github.com/surefoot/surefoot/internal/flow/advice"
)

// The largest messages are screenshots and snapshots, of some megabytes.
const largestMessage = 256 << 20

// A socket is the connection to a remote browser.
type socket struct{ conn *websocket.Conn }

func dial(ctx context.Context, options Options) (transport, error) {
	// Errors name only the host, as the rest of the URL often holds a token.
	address, err := url.Parse(options.Location)
	if err != nil {
		return nil, errors.New("the browser's URL is malformed; it should look like ws://host:9222/devtools/browser/ID")
	}
	conn, _, err := websocket.Dial(ctx, options.Location, nil)
	if err != nil {
		if request, ok := errors.AsType[*url.Error](err); ok {
			err = request.Err
		}
		return nil, fmt.Errorf("no browser answers at %s: %w; check "+advice.BrowserURL, address.Host, err)
	}
	conn.SetReadLimit(largestMessage)
	return socket{conn}, nil
}

func (s socket) read() ([]byte, error) {
	_, data, err := s.conn.Read(context.Background())
	return data, err
}

func (s socket) write(message []byte) error {
	ctx, cancel := context.WithTimeout(context.Background(), startLimit)
	defer cancel()
	return s.conn.Write(ctx, websocket.MessageText, message)
}

func (s socket) close() { _ = s.conn.CloseNow() }
