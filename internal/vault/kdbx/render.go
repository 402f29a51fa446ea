package kdbx

import (
	"bytes"
	"strings"

	"github.com/beevik/etree"
	"github.com/tobischo/gokeepasslib/v3"
)

// A piece is some XML as text, and what follows it: a protected value in the clear, an entry, or neither.
// Each save writes the whole file, so an entry's pieces are kept until it changes.
type piece struct {
	xml       string
	protected string
	entry     *etree.Element
}

// A renderer turns XML into pieces.
type renderer struct {
	settings *etree.WriteSettings
	text     bytes.Buffer
	pieces   []piece
}

// cut ends the present text with what follows it.
func (r *renderer) cut(p piece) {
	p.xml = r.text.String()
	r.pieces = append(r.pieces, p)
	r.text.Reset()
}

func (r *renderer) tokens(tokens []etree.Token) {
	for _, token := range tokens {
		switch e, isElement := token.(*etree.Element); {
		case !isElement:
			token.WriteTo(&r.text, r.settings)
		case e.Tag == "Entry":
			r.cut(piece{entry: e})
		default:
			r.element(e)
		}
	}
}

func (r *renderer) element(e *etree.Element) {
	r.text.WriteString("<" + e.FullTag())
	for _, attribute := range e.Attr {
		r.text.WriteByte(' ')
		attribute.WriteTo(&r.text, r.settings)
	}
	if len(e.Child) == 0 {
		r.text.WriteString("/>")
		return
	}
	r.text.WriteByte('>')
	rest := e.Child
	if isProtected(e) {
		var value strings.Builder
		for ; len(rest) > 0; rest = rest[1:] {
			text, isText := rest[0].(*etree.CharData)
			if !isText {
				break
			}
			value.WriteString(text.Data)
		}
		r.cut(piece{protected: value.String()})
	}
	r.tokens(rest)
	r.text.WriteString("</" + e.FullTag() + ">")
}

// render returns the document's XML, with the protected values passed through the stream in their order.
func (doc *document) render(stream gokeepasslib.Stream) []byte {
	r := &renderer{settings: &doc.xml.WriteSettings}
	r.tokens(doc.xml.Child)
	r.cut(piece{})
	// A save adds a few kB at most, and growing the buffer would copy it.
	return doc.join(make([]byte, 0, len(doc.file.XML)+16<<10), r.pieces, stream)
}

func (doc *document) join(xml []byte, pieces []piece, stream gokeepasslib.Stream) []byte {
	for _, p := range pieces {
		if xml = append(xml, p.xml...); p.protected != "" {
			xml = append(xml, stream.Pack([]byte(p.protected))...)
		} else if p.entry != nil {
			xml = doc.join(xml, doc.piecesOf(p.entry), stream)
		}
	}
	return xml
}

func (doc *document) piecesOf(e *etree.Element) []piece {
	if doc.rendered[e] == nil {
		r := &renderer{settings: &doc.xml.WriteSettings}
		r.element(e)
		r.cut(piece{})
		doc.rendered[e] = r.pieces
		// Only the comparison reads a history item, and its elements take several times the memory of its text.
		if doc.compared && e.Parent().Tag == "History" {
			e.Child = nil
		}
	}
	return doc.rendered[e]
}
