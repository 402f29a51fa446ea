package tab_test

import (
	"bytes"
	"context"
	"errors"
	"image/jpeg"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/browser/tab"
)

// awaitColour watches until the page's corner is red, green or blue, as 0, 1 or 2.
func awaitColour(t *testing.T, in *tab.Tab, colour int) (found tab.Picture) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	err := in.Screencast(ctx, func(picture tab.Picture) {
		image, err := jpeg.Decode(bytes.NewReader(picture.JPEG))
		if err != nil {
			t.Error(err)
			return
		}
		r, g, b, _ := image.At(400, 300).RGBA()
		if parts := []uint32{r, g, b}; parts[colour] > 0xc000 && r+g+b < 0x18000 {
			found = picture
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("colour %d never showed: %v", colour, err)
	}
	return found
}

func TestScreencast(t *testing.T) {
	t.Parallel()
	in := browsertest.Show(t, `<body bgcolor="red"><button id="green" onclick="document.bgColor = 'lime'">Green</button>`+
		`<a id="blue" href="#blue" target="_blank">Blue</a><script>if (location.hash) document.bgColor = 'blue'</script>`)
	page := look(t, in, shows("green"))
	// This viewer never takes a second picture, and holds up neither the others nor the run.
	ctx := t.Context()
	go func() { _ = in.Screencast(ctx, func(tab.Picture) { <-ctx.Done() }) }()
	awaitColour(t, in, 0)
	if late := awaitColour(t, in, 0); late.Width < 800 || late.Height < 400 || late.URL != page.URL() {
		t.Errorf("a late viewer got %v by %v at %q", late.Width, late.Height, late.URL)
	}
	for colour, id := range []string{"green", "blue"} {
		aim, err := in.Aim(ctx, byID(look(t, in), id), tab.Click)
		if err == nil {
			err = aim.Click(ctx)
		}
		if err != nil {
			t.Fatal(err)
		}
		awaitColour(t, in, colour+1)
	}
}

func TestForwardOnlyWhileReleased(t *testing.T) {
	t.Parallel()
	in := browsertest.Show(t, `<input id="field"><p id="out"></p><div style="height:4000px"></div>`+
		`<script>field.oninput = () => out.textContent = '[' + field.value + ']'; onscroll = () => out.textContent = 'scrolled'</script>`)
	p := browsertest.Person{T: t, Tab: in}
	if err := in.Forward(t.Context(), p.Find("field")); !errors.Is(err, tab.ErrNotReleased) {
		t.Fatal(err)
	}
	in.Release(true)
	p.Type("field", "old")
	p.Type("field", "Zoë b!")
	p.Press("Backspace")
	p.Do(tab.Input{Kind: "key", Key: "@", Modifiers: 3}, tab.Input{Kind: "key", Key: "v", Modifiers: 2}, tab.Input{Kind: "text", Text: "例"})
	p.Read("[Zoë b@例]")
	p.Do(tab.Input{Kind: "wheel", X: 100, Y: 100, DeltaY: 300})
	p.Read("scrolled")
	in.Release(false)
	if err := in.Forward(t.Context(), tab.Input{Kind: "key", Key: "x"}); !errors.Is(err, tab.ErrNotReleased) {
		t.Fatal(err)
	}
}

func TestBadInputNamesItsField(t *testing.T) {
	for field, in := range map[string]tab.Input{
		"kind": {Kind: "eval"}, "x": {Kind: "click", X: math.NaN()}, "deltaX": {Kind: "wheel", DeltaY: 1e9},
		"button": {Kind: "down", Button: "back"}, "clicks": {Kind: "up", Clicks: -1}, "modifiers": {Kind: "key", Key: "a", Modifiers: 16},
		"key": {Kind: "key", Key: "F12"}, "text": {Kind: "text", Text: strings.Repeat("a", 5000)},
	} {
		if err := in.Check(); err == nil || !strings.HasPrefix(err.Error(), field+" ") {
			t.Errorf("%s: %v", field, err)
		}
	}
}
