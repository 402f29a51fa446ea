package browserless

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/bql"
)

func TestARefusalIsHeardFromAServiceThatHangsUpUnread(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		conn, _, _ := http.NewResponseController(w).Hijack()
		defer conn.Close()
		fmt.Fprint(conn, "HTTP/1.1 401 Unauthorized\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
	}))
	defer server.Close()
	service, _ := New(server.URL, "wrong", false)
	for range 100 {
		_, err := service.Send(t.Context(), strings.Repeat(" ", 200<<10))
		if failure, ok := errors.AsType[*bql.Failure](err); !ok || !failure.Unsent || !strings.Contains(failure.Message, "status 401") {
			t.Fatal(err)
		}
	}
}
