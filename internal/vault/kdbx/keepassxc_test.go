package kdbx

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/beevik/etree"
)

var fixtureKey = Key{Password: "master", KeyFile: "testdata/key.keyx"}

const shop = "01000000000000000000000000000000"

func keePassXC(t *testing.T, command, path string, args ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath("keepassxc-cli"); err != nil {
		t.Skip("keepassxc-cli is not installed")
	}
	cmd := exec.CommandContext(t.Context(), "keepassxc-cli", slices.Concat([]string{command, "-q", "-k", fixtureKey.KeyFile, path}, args)...)
	var complaints bytes.Buffer
	cmd.Stdin, cmd.Stderr = strings.NewReader("master\n"), &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("keepassxc-cli %s: %v: %s", command, err, &complaints)
	}
	return out
}

// exported sorts the lists that KeePassXC writes in a random order, and drops the time that it sets on reading.
func exported(t *testing.T, path string) *etree.Document {
	xml := etree.NewDocument()
	check(t, xml.ReadFromBytes(keePassXC(t, "export", path)))
	for _, value := range xml.FindElements("//Item[Key='_LAST_MODIFIED']/Value") {
		value.SetText("")
	}
	for _, list := range append(xml.FindElements("//Meta/Binaries"), xml.FindElements("//CustomData")...) {
		for _, e := range slices.SortedFunc(slices.Values(list.ChildElements()), func(a, b *etree.Element) int { return strings.Compare(xmlOf(a), xmlOf(b)) }) {
			list.AddChild(e)
		}
	}
	return xml
}

// onlyShopChanged undoes in after what a rotation of the first entry may do, and compares all the rest.
func onlyShopChanged(t *testing.T, before, after *etree.Document) {
	t.Helper()
	was, is := entry{before.FindElement("//Root/Group/Entry")}, entry{after.FindElement("//Root/Group/Entry")}
	history := is.SelectElement("History")
	last := entry{history.FindElement("Entry[-1]")}
	if is.get(passwordField) != "new" || last.get(passwordField) != "old" || last.get("Pending password 1 (surefoot)") != "maybe" || !is.modified().After(was.modified()) {
		t.Fatalf("the entry is %s", xmlOf(is.Element))
	}
	if last.SelectElement("Binary") == nil || last.get("PIN") != "1234" {
		t.Errorf("the history item is not whole: %s", xmlOf(last.Element))
	}
	history.RemoveChild(last.Element)
	is.set(passwordField, "old", false)
	for _, path := range []string{"//Root/Group/Entry/Times/LastModificationTime", "//Root/Group/Entry/Times/LastAccessTime", "//Meta/HeaderHash"} {
		if e := after.FindElement(path); e != nil {
			e.SetText(before.FindElement(path).Text())
		}
	}
	before.Unindent()
	after.Unindent()
	if got, want := xmlOf(after.Root()), xmlOf(before.Root()); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestOnlyTheRotatedEntryChanges(t *testing.T) {
	for _, name := range []string{"keepassxc3.kdbx", "keepassxc4.kdbx"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			original := filepath.Join("testdata", name)
			path := write(t, read(t, original))
			d := open(t, path, fixtureKey)
			check(t, d.CheckWritable())
			check(t, d.AddPending(t.Context(), shop, "maybe"))
			rotate(t, d, shop, "new")

			before, err := decode(read(t, original), d.key)
			check(t, err)
			after, err := decode(read(t, path), d.key)
			check(t, err)
			onlyShopChanged(t, before.xml, after.xml)

			t.Run("to KeePassXC", func(t *testing.T) {
				onlyShopChanged(t, exported(t, original), exported(t, path))
				if got := keePassXC(t, "attachment-export", path, "Shop", "receipt.xml", "--stdout"); !bytes.Equal(got, read(t, "testdata/source.xml")) {
					t.Errorf("the attachment is %q", got)
				}
			})
		})
	}
}

// KeePassXC takes a new salt with each save, so its change costs one more derivation.
func TestKeePassXCEditsANewDatabaseMeanwhile(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "new.kdbx")
	d, err := Create(path, fixtureKey)
	check(t, err)
	id, err := d.Ensure("Shop", "https://shop.example", "ada", "old")
	check(t, err)
	check(t, d.AddPending(t.Context(), id, "new"))
	keePassXC(t, "edit", path, "Shop", "--notes", "from KeePassXC")
	check(t, d.Promote(t.Context(), id, "new"))
	if got := string(keePassXC(t, "show", path, "Shop", "-s", "-a", "Password", "-a", "Notes")); got != "new\nfrom KeePassXC\n" || d.key.Derivations != 2 {
		t.Errorf("got %q after %d derivations", got, d.key.Derivations)
	}
}
