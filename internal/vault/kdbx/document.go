package kdbx

import (
	"bytes"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/beevik/etree"

	"github.com/surefoot/surefoot/internal/vault/kdbx/container"
)

// mostTags bounds the memory of the parsed XML. An entry or a history item has about 80.
const mostTags = 10_000_000

// A document is a database's XML, with its protected values in the clear.
type document struct {
	file *container.File
	xml  *etree.Document
	// root is the group that holds all others.
	root *etree.Element
	// edited is set while there are changes that the file does not have.
	edited bool
	// indexed is nil after a change.
	indexed *index
	// rendered has the entries and history items that have not changed since they were written.
	rendered map[*etree.Element][]piece
	// compared is set once a rewrite has been compared with these elements.
	compared bool
}

func newXML() *etree.Document {
	xml := etree.NewDocument()
	// Without these, a carriage return would be read back as a line feed.
	xml.WriteSettings.CanonicalText, xml.WriteSettings.CanonicalAttrVal = true, true
	xml.ReadSettings.PreserveDuplicateAttrs = true
	return xml
}

func newDocument() *document {
	doc := &document{file: container.New(), xml: newXML(), rendered: map[*etree.Element][]piece{}}
	doc.xml.CreateProcInst("xml", `version="1.0" encoding="UTF-8" standalone="yes"`)
	top := doc.xml.CreateElement("KeePassFile")
	meta := top.CreateElement("Meta")
	meta.CreateElement("Generator").SetText("surefoot")
	meta.CreateElement("DatabaseName").SetText("Passwords")
	doc.root = top.CreateElement("Root").CreateElement("Group")
	doc.root.CreateElement("UUID").SetText(base64.StdEncoding.EncodeToString(newUUID()))
	doc.root.CreateElement("Name").SetText("Root")
	doc.addTimes(doc.root)
	return doc
}

func newUUID() []byte {
	id := make([]byte, 16)
	rand.Read(id)
	return id
}

func decode(data []byte, key *container.Key) (*document, error) {
	file, err := container.Decrypt(data, key)
	if err != nil {
		return nil, err
	}
	return parse(file)
}

func parse(file *container.File) (*document, error) {
	if bytes.Count(file.XML, []byte("<")) > mostTags {
		return nil, fmt.Errorf("%w: its XML has more than %d tags; delete old history, or split it", ErrLimit, mostTags)
	}
	doc := &document{file: file, xml: newXML(), rendered: map[*etree.Element][]piece{}}
	// gokeepasslib leaves padding after the XML if it uses ChaCha20 without compression.
	if err := doc.xml.ReadFromBytes(bytes.TrimRightFunc(file.XML, unicode.IsControl)); err != nil {
		return nil, container.Damaged("XML") // the parser's words could quote a secret
	}
	if doc.root = doc.xml.FindElement("KeePassFile/Root/Group"); doc.root == nil {
		return nil, container.Damaged("XML")
	}
	if hash := doc.headerHash(); hash != nil && !bytes.Equal(fromBase64(hash.Text()), file.HeaderHash()) {
		return nil, container.Damaged("header")
	}
	stream, err := file.Stream()
	if err != nil {
		return nil, err
	}
	for value := range protectedValues(doc.xml.Root()) {
		text := strings.Join(strings.Fields(value.Text()), "")
		// One wrong length would garble all later values.
		if _, err := base64.StdEncoding.DecodeString(text); err != nil {
			return nil, container.Damaged("protected fields")
		}
		value.SetText(string(stream.Unpack(text)))
	}
	return doc, nil
}

func (doc *document) encode(key *container.Key) ([]byte, error) {
	doc.file.Renew()
	if hash := doc.headerHash(); hash != nil {
		hash.SetText(base64.StdEncoding.EncodeToString(doc.file.HeaderHash()))
	}
	stream, err := doc.file.Stream()
	if err != nil {
		return nil, err
	}
	doc.file.XML = doc.render(stream)
	return doc.file.Encrypt(key)
}

// headerHash returns nil if the file has none, as is usual in KDBX 4.
func (doc *document) headerHash() *etree.Element {
	if hash := doc.xml.FindElement("KeePassFile/Meta/HeaderHash"); hash != nil && len(fromBase64(hash.Text())) > 0 {
		return hash
	}
	return nil
}

// protectedValues walks in the order of the XML. Like KeePass, it takes any element with the attribute, known or not.
func protectedValues(top *etree.Element) iter.Seq[*etree.Element] {
	return func(yield func(*etree.Element) bool) {
		var walk func(*etree.Element) bool
		walk = func(e *etree.Element) bool {
			if isProtected(e) && !yield(e) {
				return false
			}
			for _, token := range e.Child {
				if child, ok := token.(*etree.Element); ok && !walk(child) {
					return false
				}
			}
			return true
		}
		walk(top)
	}
}

func sameContent(a, b *etree.Element) bool {
	return a.FullTag() == b.FullTag() && a.Text() == b.Text() && a.Tail() == b.Tail() &&
		slices.EqualFunc(a.Attr, b.Attr, func(a, b etree.Attr) bool { return a.FullKey() == b.FullKey() && a.Value == b.Value }) &&
		slices.EqualFunc(a.ChildElements(), b.ChildElements(), sameContent)
}

func isProtected(e *etree.Element) bool { return isTrue(e.SelectAttrValue("Protected", "")) }

func isTrue(text string) bool { return strings.EqualFold(text, "true") || text == "1" }

// fromBase64 returns nil for a text that is not valid.
func fromBase64(text string) []byte {
	if data, err := base64.StdEncoding.DecodeString(strings.TrimSpace(text)); err == nil {
		return data
	}
	return nil
}

// textOf returns "" if the parent or its child is missing.
func textOf(parent *etree.Element, tag string) string {
	if parent != nil {
		if e := parent.SelectElement(tag); e != nil {
			return e.Text()
		}
	}
	return ""
}

// child adds the element if it is missing.
func child(parent *etree.Element, tag string) *etree.Element {
	if e := parent.SelectElement(tag); e != nil {
		return e
	}
	return parent.CreateElement(tag)
}
