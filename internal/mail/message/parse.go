package message

import (
	"bytes"
	"errors"
	"io"
	"strings"

	mime "github.com/emersion/go-message"
	_ "github.com/emersion/go-message/charset" // decodes the charsets other than UTF-8
)

// A mail is a decoded message.
type mail struct {
	header  mime.Header
	subject string
	bodies  []body // the HTML version and then the plain one, where they exist
}

var errLimit = errors.New("beyond a limit")

// maxSubject is the longest line that RFC 5322 allows.
const maxSubject = 998

func parse(raw []byte) (m mail, _ Reason) {
	if len(raw) > MaxSize {
		return m, TooLarge
	}
	// With an unknown charset there is still an entity, and its ASCII can be read.
	entity, _ := mime.Read(bytes.NewReader(raw))
	if entity == nil {
		return m, Unreadable
	}
	m.header = entity.Header
	m.subject, _ = entity.Header.Text("Subject")
	m.subject = m.subject[:min(len(m.subject), maxSubject)]

	html, plain, err := textParts(entity)
	if errors.Is(err, errLimit) || len(plain) > MaxText {
		return m, TooLarge
	}
	if err != nil {
		return m, Unreadable
	}
	rich, err := fromHTML(html)
	if err != nil {
		return m, TooLarge // The parser fails only on nesting that is too deep.
	}
	for _, d := range []*draft{rich, fromPlain(plain)} {
		if d.text.Len() > MaxText || len(d.links) > MaxLinks {
			return m, TooLarge
		}
		if b := d.body(); len(b.sentences) > 0 {
			m.bodies = append(m.bodies, b)
		}
	}
	return m, ""
}

// textParts joins the HTML parts and the plain parts. Attachments and enclosed mails are left out.
func textParts(root *mime.Entity) (html, plain string, err error) {
	parts := 0
	err = root.Walk(func(path []int, part *mime.Entity, _ error) error {
		if parts++; parts > MaxParts || len(path) > MaxDepth {
			return errLimit
		}
		kind, params, _ := part.Header.ContentType()
		disposition, _, _ := part.Header.ContentDisposition()
		if disposition == "attachment" || kind != "text/html" && kind != "text/plain" {
			return nil
		}
		content, err := io.ReadAll(part.Body)
		text := strings.ReplaceAll(strings.ToValidUTF8(string(content), "\uFFFD"), "\r\n", "\n")
		switch {
		case kind == "text/html":
			html += text
		case strings.EqualFold(params["format"], "flowed"):
			plain += unflow(text, strings.EqualFold(params["delsp"], "yes")) + "\n\n"
		default:
			plain += text + "\n\n"
		}
		return err
	})
	return html, plain, err
}

// unflow undoes the soft line breaks of RFC 3676.
func unflow(text string, deleteSpace bool) string {
	joint := " "
	if deleteSpace {
		joint = ""
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\n ", "\n"), " \n", joint)
}
