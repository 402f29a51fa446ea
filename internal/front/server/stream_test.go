package server_test

import (
	"bufio"
	"fmt"
	"io"
	"strings"
)

// A stream is a run's events as one client reads them.
type stream struct {
	*stand
	run    string
	body   io.ReadCloser
	lines  *bufio.Scanner
	lastID string
	// read is all that has come so far.
	read strings.Builder
}

func (s *stand) listen(request string, body any, more ...headers) *stream {
	s.Helper()
	response := s.open(request, body, more...) //nolint:bodyclose // it ends with the test
	if response.Header.Get("Content-Type") != "text/event-stream" {
		text, _ := io.ReadAll(response.Body)
		s.Fatalf("%s: %s", request, text)
	}
	st := &stream{stand: s, body: response.Body, lines: bufio.NewScanner(response.Body)}
	st.lines.Buffer(nil, 16<<20)
	return st
}

func (s *stand) start(order object) *stream {
	s.Helper()
	st := s.listen("POST "+cache, order)
	st.run = st.until("run", "").at("id")
	return st
}

// until reads up to the next event of that name whose data holds the text.
func (st *stream) until(name, text string) answer {
	st.Helper()
	var event string
	for st.lines.Scan() {
		fmt.Fprintf(&st.read, "%.200s\n", st.lines.Text())
		switch field, value, _ := strings.Cut(st.lines.Text(), ": "); {
		case field == "id":
			st.lastID = value
		case field == "event":
			event = value
		case field == "data" && event == name && strings.Contains(value, text):
			return answer{text: value}
		}
	}
	all := st.read.String()
	st.Fatalf("the stream ended (%v) before %s %s:\n%s", st.lines.Err(), name, text, all[max(0, len(all)-3000):])
	return answer{}
}

func (st *stream) end() answer {
	st.Helper()
	return st.until("run", `"state":"done"`)
}

func (st *stream) signal(status int, action string, order object) answer {
	st.Helper()
	body := object{"action": action, "run": st.run}
	for name, value := range order {
		body[name] = value
	}
	return st.want(status, "POST "+cache, body)
}
