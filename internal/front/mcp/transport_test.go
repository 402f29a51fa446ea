package mcp_test

import (
	"bufio"
	"io"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/front/mcp"
)

func TestALineThatIsNoMessageDoesNotEndTheSession(t *testing.T) {
	in, requests := io.Pipe()
	answers, out := io.Pipe()
	server, ended := mcp.New(t.Context(), mcp.Config{}), make(chan error)
	go func() { ended <- server.Run(t.Context(), mcp.Lines(in, out)) }()
	lines := bufio.NewScanner(answers)
	for _, c := range [][2]string{
		{"hello", "-32700"}, {"[1]", "-32700"}, {`{"a": 1}`, "-32700"}, {`{"jsonrpc": "2.0", "id": 1, "method": "ping"} {`, "-32700"},
		{strings.Repeat("x", 9<<20), "over the limit"}, {"\r\n" + `{"jsonrpc": "2.0", "id": 2, "method": "ping"}`, `"id":2,"result"`},
	} {
		if _, err := io.WriteString(requests, c[0]+"\n"); err != nil || !lines.Scan() || !strings.Contains(lines.Text(), c[1]) {
			t.Fatalf("%.40q got %q, %v", c[0], lines.Text(), err)
		}
	}
	requests.Close()
	if err := <-ended; err != nil {
		t.Error(err)
	}
}
