package message

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

var (
	hiddenStyle = regexp.MustCompile(`(?i)(^|;)\s*(display\s*:\s*none|visibility\s*:\s*hidden)`)
	spaces      = regexp.MustCompile(`\s+`)
	webURL      = regexp.MustCompile(`(?i)^https?://`)
)

func fromHTML(source string) (*draft, error) {
	root, err := html.Parse(strings.NewReader(source))
	if err != nil {
		return nil, err
	}
	d := &draft{}
	d.writeNode(root, false)
	return d, nil
}

func (d *draft) writeNode(n *html.Node, preformatted bool) {
	if n.Type == html.TextNode {
		if preformatted {
			d.write(n.Data)
		} else {
			d.write(spaces.ReplaceAllString(n.Data, " "))
		}
		return
	}
	if isHidden(n) {
		return
	}
	around := ""
	switch n.Data {
	case "a":
		// A browser drops tabs and line breaks from a URL.
		href := strings.NewReplacer("\n", "", "\r", "", "\t", "").Replace(strings.TrimSpace(attribute(n, "href")))
		if webURL.MatchString(href) {
			d.links = append(d.links, link{url: href, label: labelOf(n)})
			d.text.WriteString(linkMark)
			return
		}
	case "b", "strong", "code", "tt", "kbd", "samp", "em", "i", "span", "font":
		around = edgeMark
	case "td", "th":
		around = cellMark
	case "br", "hr", "p", "div", "tr", "li", "dt", "dd", "pre", "table", "center", "blockquote", "section", "header", "footer", "h1", "h2", "h3", "h4", "h5", "h6":
		around = "\n"
	}
	d.text.WriteString(around)
	for child := range n.ChildNodes() {
		d.writeNode(child, preformatted || n.Data == "pre")
	}
	d.text.WriteString(around)
}

func isHidden(n *html.Node) bool {
	for _, a := range n.Attr {
		if a.Key == "hidden" || a.Key == "style" && hiddenStyle.MatchString(a.Val) {
			return true
		}
	}
	return n.Data == "head" || n.Data == "style" || n.Data == "script" || n.Data == "template"
}

// maxLabel is more than any button says, and enough for a URL that is written out.
const maxLabel = 2000

// labelOf returns an anchor's text, with that of its pictures. It is never empty, which is the label of a URL in plain text.
func labelOf(anchor *html.Node) string {
	var text strings.Builder
	for n := range anchor.Descendants() {
		if text.Len() > maxLabel {
			break
		}
		if n.Type == html.TextNode {
			text.WriteString(n.Data)
		} else if n.Data == "img" || n.Data == "br" {
			text.WriteString(" " + attribute(n, "alt") + " ")
		}
	}
	label := cmp.Or(strings.Join(strings.Fields(text.String()), " "), attribute(anchor, "aria-label"), attribute(anchor, "title"), "-")
	return label[:min(len(label), maxLabel)]
}

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}
