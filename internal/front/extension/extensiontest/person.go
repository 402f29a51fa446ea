package extensiontest

import (
	"fmt"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
)

// A Person has a browser with the extension in it.
type Person struct {
	// T is told of what goes wrong. Tests that share a browser each put themselves here.
	T T
	// Origin is the extension's, as in chrome-extension://ID.
	Origin string
	// Options stays open, and is also the way to the extension's own view of the browser.
	Options, Popup *Page

	chromium *chromium
}

// Start opens a browser on the profile folder, and loads the unpacked extension.
func Start(t T, extension, profile string, flags ...string) *Person {
	t.Helper()
	p := &Person{T: t}
	var err error
	p.chromium, err = launch(profile, flags)
	p.must(err)
	p.Origin = "chrome-extension://" + p.Load(extension)
	p.Options, p.Popup = p.Page(p.Origin+"/options.html"), p.Page(p.Origin+"/popup.html")
	p.Options.Shows("Server")
	return p
}

// Load adds an unpacked extension, and returns its id.
func (p *Person) Load(folder string) string {
	p.T.Helper()
	var loaded struct{ ID string }
	p.must(p.chromium.call("", "Extensions.loadUnpacked", params{"path": folder}, &loaded))
	return loaded.ID
}

// Close ends the browser.
func (p *Person) Close() { p.chromium.close() }

func (p *Person) must(err error) {
	p.T.Helper()
	if err != nil {
		p.T.Fatalf("%v", err)
	}
}

// Page returns the page whose URL starts so. It need not be there yet.
func (p *Person) Page(prefix string) *Page { return &Page{person: p, prefix: prefix} }

// Tidy closes every tab but the options, which come to the front, and forgets the last run.
func (p *Person) Tidy() {
	p.T.Helper()
	p.Options.Eval(`(async () => {
		const own = await chrome.tabs.getCurrent()
		for (const view of chrome.extension.getViews({type: 'popup'})) view.close()
		await chrome.tabs.remove((await chrome.tabs.query({})).map(tab => tab.id).filter(id => id !== own.id))
		await chrome.runtime.sendMessage({name: 'dismiss', args: []})
	})()`, nil)
}

// Connect gives the options a server, and waits for the sync.
func (p *Person) Connect(address, token string) {
	p.T.Helper()
	p.Tidy()
	p.Options.Type("address", address)
	p.Options.Type("token", token)
	p.syncBy("Save and sync")
}

// Sync syncs from the options.
func (p *Person) Sync() {
	p.T.Helper()
	p.Tidy()
	p.syncBy("Sync now")
}

func (p *Person) syncBy(button string) {
	p.T.Helper()
	p.Options.Eval("window.asked = Date.now()", nil)
	p.Options.Click(button)
	p.Options.Until("(await chrome.storage.local.get('sync')).sync?.at >= asked && !document.querySelector('button:disabled')")
}

// Visit opens a page in the only other tab, and the popup on it.
func (p *Person) Visit(url string) {
	p.T.Helper()
	p.Tidy()
	p.Options.Eval(fmt.Sprintf("chrome.tabs.create({url: %q}).then(tab => { window.visited = tab.id })", url), nil)
	p.Options.Until("(await chrome.tabs.get(visited)).status === 'complete'")
	p.OpenPopup()
}

// OpenPopup opens it, if it is not open.
func (p *Person) OpenPopup() {
	p.T.Helper()
	p.Options.Until("chrome.extension.getViews({type: 'popup'}).length || await chrome.action.openPopup()")
	p.Popup.Shows("surefoot")
}

// Request asks for a reset in the open popup, and returns once the run has begun or was refused.
func (p *Person) Request(identity string) {
	p.T.Helper()
	p.Popup.Type("identity", identity)
	p.Popup.Click("Request a password reset")
	p.Options.Until("(await chrome.storage.session.get('run')).run")
}

// Result waits for the end of the run, and checks that the debugger has let go of its tabs.
func (p *Person) Result() (result report.Result) {
	p.T.Helper()
	p.Options.Until("(window.run = (await chrome.storage.session.get('run')).run)?.result")
	p.Options.Eval("run.result", &result)
	var held bool
	p.Options.Eval("Promise.any(run.tabs.map(tabId => chrome.debugger.sendCommand({tabId}, 'Page.enable'))).then(() => true, () => false)", &held)
	if held {
		p.T.Fatalf("the debugger is still attached after %+v", result)
	}
	return result
}

// Reset does all of it on the site of that page.
func (p *Person) Reset(url, identity string) report.Result {
	p.T.Helper()
	p.Visit(url)
	p.Request(identity)
	return p.Result()
}

// StopWorker ends the extension's worker, as the browser may at any time.
func (p *Person) StopWorker() {
	p.T.Helper()
	running := func() string {
		for _, t := range p.chromium.targets() {
			if t.URL == p.Origin+"/worker.js" {
				return t.TargetID
			}
		}
		return ""
	}
	id := running()
	if id == "" {
		return
	}
	p.must(p.chromium.call("", "Target.closeTarget", params{"targetId": id}, nil))
	// An event may wake the next one at once.
	for began := time.Now(); running() == id && time.Since(began) < 2*time.Second; {
		time.Sleep(20 * time.Millisecond)
	}
}
