package surefoot_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"

	"github.com/surefoot/surefoot"
)

// newOffice stands in for a site that files a scan with an invoice.
func newOffice() *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, scan, err := r.FormFile("scan"); err == nil {
			fmt.Fprintf(w, `<h1>Filed</h1><dl><dt>Receipt<dd>R-%s with %s</dl>`, r.FormValue("id"), scan.Filename)
			return
		}
		fmt.Fprint(w, `<h1>Invoices</h1><form method="post" enctype="multipart/form-data"><label>Scan <input type="file" name="scan"></label>
			<table><tr><td>Invoice 17<td><button name="id" value="17">File</button>
			<tr><td>Invoice 7<td><button name="id" value="7">File</button></table></form>`)
	}))
}

func ExampleClient_RunFlow() {
	site := newOffice()
	defer site.Close()
	data, _ := os.MkdirTemp("", "example")
	defer os.RemoveAll(data)
	ctx, scan := context.Background(), filepath.Join(data, "scan.txt")
	_ = os.WriteFile(scan, []byte("paid"), 0o600)

	client, err := surefoot.Open(surefoot.Config{Data: data, AllowPrivate: true})
	if err != nil {
		log.Print(err)
		return
	}
	defer client.Close()

	err = client.SaveFlow(ctx, fmt.Appendf(nil, `{"version": 1, "name": "file-invoice", "entryUrl": %q, "steps": [
		{"action": "upload", "target": "Scan", "value": "__SCAN__"},
		{"action": "click", "target": "File", "instruction": "Click File for invoice __INVOICE__"},
		{"action": "read", "target": "Receipt", "as": "receipt"}]}`, site.URL))
	if err != nil {
		log.Print(err)
		return
	}
	for _, invoice := range []string{"17", "7"} {
		result, err := client.RunFlow(ctx, "file-invoice", surefoot.Request{
			Values:       map[string]string{"INVOICE": invoice, "SCAN": scan},
			AllowUploads: []string{scan},
		})
		fmt.Println(result.Phase, result.Outcome, result.Outputs["receipt"], err)
	}
	flows, _ := client.Flows(ctx)
	fmt.Println(flows[0].Name, flows[0].Values, flows[0].Outputs)
	// Output:
	// playbook success R-17 with scan.txt <nil>
	// replay success R-7 with scan.txt <nil>
	// file-invoice [INVOICE SCAN] [receipt]
}
