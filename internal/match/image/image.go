// Package image is the gate for a control that is only drawn: it compares the
// pixels around its point with those that were learned.
//
// It imports only page/snapshot.
package image

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"

	"golang.org/x/image/draw"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Fit returns a screenshot with one pixel for each of the page's, which is so many wide.
func Fit(screenshot []byte, width float64) ([]byte, error) {
	whole, err := png.Decode(bytes.NewReader(screenshot))
	if err != nil {
		return nil, err
	}
	size := whole.Bounds().Size()
	if size.X == round(width) {
		return screenshot, nil
	}
	fitted := image.NewRGBA(image.Rect(0, 0, round(width), round(float64(size.Y)*width/float64(size.X))))
	draw.BiLinear.Scale(fitted, fitted.Bounds(), whole, whole.Bounds(), draw.Src, nil)
	return encode(fitted), nil
}

// Cut returns a part of a PNG, or nil if that part is not all in it.
func Cut(picture []byte, area snapshot.Box) []byte {
	whole, err := png.Decode(bytes.NewReader(picture))
	part := image.Rect(0, 0, round(area.Width), round(area.Height))
	corner := image.Pt(round(area.X), round(area.Y))
	if err != nil || part.Empty() || !part.Add(corner).In(whole.Bounds()) {
		return nil
	}
	cut := image.NewRGBA(part)
	draw.Draw(cut, part, whole, corner, draw.Src)
	return encode(cut)
}

const (
	// colourTolerance is the difference, out of 255, that smoothing and colour profiles make to a pixel.
	colourTolerance = 32
	// maxDifferingPixels is how many pixels may differ by more. A changed letter of small print is a dozen.
	maxDifferingPixels = 3
)

// Same reports whether two patches show the same. One that cannot be read is like no other.
func Same(learned, live []byte) bool {
	is, err := png.Decode(bytes.NewReader(live))
	if err != nil {
		return false
	}
	// The size comes first, as a file could claim any.
	size, err := png.DecodeConfig(bytes.NewReader(learned))
	if err != nil || image.Pt(size.Width, size.Height) != is.Bounds().Size() {
		return false
	}
	was, err := png.Decode(bytes.NewReader(learned))
	return err == nil && differing(size.Width, size.Height, was.At, is.At) <= maxDifferingPixels
}

// Blank reports whether a patch is all of one colour, and so would prove nothing.
func Blank(patch []byte) bool {
	is, err := png.Decode(bytes.NewReader(patch))
	return err != nil || differing(is.Bounds().Dx(), is.Bounds().Dy(), is.At, func(int, int) color.Color { return is.At(0, 0) }) <= maxDifferingPixels
}

func differing(width, height int, a, b func(x, y int) color.Color) (n int) {
	apart := func(a, b uint32) bool { return max(a, b)-min(a, b) > colourTolerance<<8 }
	for y := range height {
		for x := range width {
			r1, g1, b1, _ := a(x, y).RGBA()
			r2, g2, b2, _ := b(x, y).RGBA()
			if apart(r1, r2) || apart(g1, g2) || apart(b1, b2) {
				n++
			}
		}
	}
	return n
}

func round(v float64) int { return int(math.Round(v)) }

func encode(picture image.Image) []byte {
	var out bytes.Buffer
	_ = png.Encode(&out, picture) // it fails only for an empty picture, which no caller makes
	return out.Bytes()
}
