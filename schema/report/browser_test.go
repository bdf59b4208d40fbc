package report

import (
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/xmlearn/xmlearn/schema/schematest"
)

// A browserTab is a page in headless Chromium.
type browserTab struct {
	*testing.T
	ctx context.Context
}

// runInBrowser opens a page from a file and runs a test on it. The page must write nothing to the
// console, and request no other resource.
func runInBrowser(t *testing.T, page string, test func(browserTab)) {
	if testing.Short() {
		t.Skip("starts Chromium")
	}
	schematest.RequireProgram(t, "chromium")
	program, _ := exec.LookPath("chromium")
	path := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(path, []byte(page), 0o666); err != nil {
		t.Fatal(err)
	}
	address := (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()

	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	defer cancel()
	ctx, stop := chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.WindowSize(1200, 800),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium has no sandbox for root
	)...)
	defer stop()
	var requests sync.Map
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
		if sent, ok := event.(*network.EventRequestWillBeSent); ok {
			requests.Store(sent.Request.URL, true)
		}
	}))
	defer closeTab()
	console := chromedp.Console(ctx)

	b := browserTab{t, ctx}
	b.run(chromedp.Navigate(address))
	test(b)

	const last = "the test is over"
	b.run(chromedp.Evaluate[chromedp.Void]("console.log(" + strconv.Quote(last) + ")"))
	for message, err := range console {
		if err != nil {
			t.Fatal(err)
		}
		if message.Text == last {
			break
		}
		t.Errorf("the console has %v", message)
	}
	if _, seen := requests.LoadAndDelete(address); !seen {
		t.Error("requests are not being watched")
	}
	for request := range requests.Range {
		t.Errorf("the page requested %s", request)
	}
}

func (b browserTab) run(rulesByParent ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, rulesByParent...); err != nil {
		b.Fatal(err)
	}
}

func (b browserTab) pressKeys(keys ...string) {
	b.Helper()
	b.run(chromedp.KeyEvent(strings.Join(keys, "")))
}

// search presses the slash and then keys. KeyEvent would type the slash even though the page cancels it.
func (b browserTab) search(keys ...string) {
	b.Helper()
	slash := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: "/", Text: "/"}
	if _, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, slash); err != nil {
		b.Fatal(err)
	}
	b.pressKeys(keys...)
}

// waitUntilEqual waits for a JavaScript expression to have a value, as a string.
func (b browserTab) waitUntilEqual(expression, value string) {
	b.Helper()
	_, err := chromedp.Run(b.ctx, chromedp.Poll[bool]("String("+expression+") === "+strconv.Quote(value), chromedp.WithPollingTimeout(20*time.Second)))
	if err != nil {
		actual, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
		b.Fatalf("%s is %q, expected %q: %v", expression, actual, value, err)
	}
}

// selectVisibleText returns an expression for the texts of the elements that match a selector and can be seen.
func selectVisibleText(selector string) string {
	return "[...document.querySelectorAll(" + strconv.Quote(selector) + ")].filter(e => e.checkVisibility()).map(e => e.textContent)"
}

const focusedText = "document.activeElement.textContent"

func TestReportInBrowser(t *testing.T) {
	s, account := newCatalog(100)
	runInBrowser(t, renderPage(t, s, account), func(b browserTab) {
		b.waitUntilEqual(selectVisibleText("h1"), "catalog")
		b.waitUntilEqual(selectVisibleText("#tree a")+".length", "101")
		b.waitUntilEqual("document.scripts.length + document.images.length", "1")

		b.search("FIELD77-3")
		b.waitUntilEqual(selectVisibleText("#tree a"), "catalog,section77,field77-3")
		b.pressKeys(kb.Enter)
		b.waitUntilEqual(selectVisibleText("h1"), "field77-3")
		b.waitUntilEqual(selectVisibleText(".chips code"), injection)

		b.search("@state42.")
		b.waitUntilEqual(selectVisibleText("#tree .match"), "section42")
		b.pressKeys(kb.ArrowDown, kb.Enter)
		b.waitUntilEqual(selectVisibleText("h1"), "section42")
		b.waitUntilEqual(selectVisibleText("svg")+".length", "2")
		b.run(chromedp.Click(chromedp.CSS(`:target svg a[href="#type-field42-1"] rect`)))
		b.waitUntilEqual(selectVisibleText("h1"), "field42-1")
		b.waitUntilEqual(selectVisibleText("[aria-current]"), "")

		b.search(kb.Backspace, kb.ArrowDown, kb.ArrowDown, kb.ArrowRight, kb.ArrowDown)
		b.waitUntilEqual(focusedText, "field0-0")
		b.pressKeys(kb.ArrowLeft, kb.ArrowLeft, kb.ArrowDown)
		b.waitUntilEqual(focusedText, "section1")
		b.waitUntilEqual(selectVisibleText("[aria-current]"), "field42-1")

		for scheme, background := range map[string]string{"light": "rgb(255, 255, 255)", "dark": "rgb(20, 23, 28)"} {
			features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
			if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
				b.Fatal(err)
			}
			b.waitUntilEqual("getComputedStyle(document.body).backgroundColor", background)
		}
	})
}

func TestListingInBrowser(t *testing.T) {
	data := listing{
		Title: injection, Subject: injection, Verdict: injection, Notes: []string{injection}, Unified: []string{"+" + injection},
		Groups: []entryGroup{{Heading: injection, Entries: []entry{{Message: "price is missing"}, {injection, injection, injection, injection, []string{injection}}}}},
	}
	var page strings.Builder
	if err := data.write(&page); err != nil {
		t.Fatal(err)
	}
	runInBrowser(t, page.String(), func(b browserTab) {
		b.waitUntilEqual(selectVisibleText(".detail"), injection)
		b.waitUntilEqual("document.scripts.length + document.images.length", "1")
		b.search("price")
		b.waitUntilEqual(selectVisibleText(".entries li"), "price is missing")
	})
}
