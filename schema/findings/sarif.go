package findings

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/schema/validate"
)

// A sarifWriter writes one SARIF 2.1.0 run. It streams the results first, and then lists the rules
// that they refer to.
type sarifWriter struct {
	*output
	rules []sarifRule
}

type (
	sarifResult struct {
		RuleID    validate.Code    `json:"ruleId"`
		Level     string           `json:"level"`
		Message   sarifMessage     `json:"message"`
		Locations [1]sarifLocation `json:"locations"`
	}
	sarifMessage struct {
		Text string `json:"text"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				Line   int `json:"startLine"`
				Column int `json:"startColumn"`
			} `json:"region"`
		} `json:"physicalLocation"`
		Logical [1]struct {
			Path string `json:"fullyQualifiedName"`
		} `json:"logicalLocations"`
	}
	sarifTool struct {
		Name    string      `json:"name"`
		Version string      `json:"version,omitempty"`
		Rules   []sarifRule `json:"rules,omitempty"`
	}
	sarifRule struct {
		ID validate.Code `json:"id"`
	}
	sarifInvocation struct {
		Successful    bool                `json:"executionSuccessful"`
		Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		Level   string       `json:"level"`
		Message sarifMessage `json:"message"`
	}
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

func newSARIFWriter(out *output) Writer {
	out.printf(`{"$schema":%q,"version":"2.1.0","runs":[{"columnKind":"unicodeCodePoints","results":[`, sarifSchema)
	return &sarifWriter{output: out}
}

func (w *sarifWriter) Add(record Record) {
	if !w.reserveFinding() {
		return
	}
	if len(w.rules) > 0 {
		w.printf(",")
	}
	if rule := (sarifRule{record.Code}); !slices.Contains(w.rules, rule) {
		w.rules = append(w.rules, rule)
	}
	var location sarifLocation
	location.Physical.Artifact.URI = formatFileURI(record.File)
	location.Physical.Region.Line, location.Physical.Region.Column = record.Line, record.Column
	location.Logical[0].Path = record.Path
	w.printf("\n%s", w.formatJSON(&sarifResult{record.Code, "error", newSARIFMessage(record.Message), [1]sarifLocation{location}}))
}

func (*sarifWriter) EndFile(string) {}

func (w *sarifWriter) Finish(summary Summary) error {
	invocation := sarifInvocation{Successful: len(summary.Unreadable) == 0}
	for _, unreadable := range summary.Unreadable {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"error", newSARIFMessage(unreadable.Message)})
	}
	tool := sarifTool{"xmlearn", summary.ToolVersion, w.rules}
	w.printf("\n"+`],"tool":{"driver":%s},"invocations":[%s]}]}`+"\n", w.formatJSON(tool), w.formatJSON(invocation))
	return w.flush()
}

// braceEscaper doubles braces, because SARIF parses {4} as a placeholder even in [0-9]{4}.
var braceEscaper = strings.NewReplacer("{", "{{", "}", "}}")

func newSARIFMessage(text string) sarifMessage { return sarifMessage{braceEscaper.Replace(text)} }

// formatFileURI keeps a relative path relative, so that a code host can resolve it in a checkout.
func formatFileURI(path string) string {
	uri := url.URL{Path: filepath.ToSlash(path)}
	if filepath.IsAbs(path) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/") // C:/a has no leading slash
	}
	return uri.String()
}
